inarow_tool(tune-gomoku
  SOURCES example.cpp examples.cpp main.cpp self_play.cpp
  LINK inarow_cli inarow_gomoku)
