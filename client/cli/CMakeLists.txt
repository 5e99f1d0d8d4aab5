inarow_program(inarow
  SOURCES judge_command.cpp main.cpp play_commands.cpp record_commands.cpp study_commands.cpp
          token_command.cpp
  LINK inarow_line inarow_match inarow_record inarow_screen)
