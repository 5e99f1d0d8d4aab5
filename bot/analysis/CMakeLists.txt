# Apart from the coach, so that the Python package needs no protocol.
inarow_library(analysis
  SOURCES analyst.cpp balance.cpp outlook.cpp survey.cpp
  PUBLIC inarow_search
  PRIVATE inarow_gomoku)
