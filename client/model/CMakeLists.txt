inarow_library(model
  SOURCES actions.cpp arrival.cpp blocking_client.cpp local_history.cpp listings.cpp model.cpp second_seat.cpp
          tournament.cpp waiting.cpp words.cpp
  PUBLIC inarow_home inarow_network_bot)
