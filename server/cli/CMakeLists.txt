inarow_program(inarow-server
  SOURCES admin_command.cpp arguments.cpp class_list.cpp config_file.cpp configuration.cpp
          copy_commands.cpp house_keeper.cpp limit_options.cpp main.cpp serve_command.cpp
          service.cpp signals.cpp
  LINK inarow_admin inarow_cli inarow_http inarow_process inarow_record inarow_server
       tomlplusplus::tomlplusplus)
