inarow_program(inarow
  SOURCES account_commands.cpp judge_command.cpp main.cpp own_games_commands.cpp own_name.cpp
          play_commands.cpp record_commands.cpp sign_in_commands.cpp study_commands.cpp
          token_command.cpp web_command.cpp
  LINK inarow_house inarow_line inarow_match inarow_process inarow_record inarow_screen)
