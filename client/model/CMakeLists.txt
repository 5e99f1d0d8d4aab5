inarow_library(model
  SOURCES actions.cpp errand.cpp listings.cpp model.cpp second_seat.cpp words.cpp
  PUBLIC inarow_coach inarow_network_bot)
