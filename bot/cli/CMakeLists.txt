inarow_program(inarow-bot
  SOURCES analyse_command.cpp engine_command.cpp house_command.cpp load_command.cpp main.cpp
          play_command.cpp run.cpp search_options.cpp solve_command.cpp
  LINK inarow_cli inarow_engine inarow_gomocup inarow_house inarow_load inarow_network_bot inarow_record)
