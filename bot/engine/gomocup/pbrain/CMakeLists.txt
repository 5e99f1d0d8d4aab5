inarow_program(pbrain-inarow SOURCES main.cpp LINK inarow_cli inarow_gomocup)
