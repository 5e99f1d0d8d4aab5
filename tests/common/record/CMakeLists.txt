inarow_test(record
  SOURCES gomoku_files_test.cpp judge_test.cpp move_list_test.cpp reader_test.cpp record_test.cpp
          collection_test.cpp faults_test.cpp other_files_test.cpp saved_games_test.cpp variations_test.cpp
          ${PROJECT_SOURCE_DIR}/client/cli/judge_command.cpp
  LINK inarow_record inarow_cli)
