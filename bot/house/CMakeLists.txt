inarow_library(house SOURCES answers.cpp house.cpp PUBLIC inarow_coach inarow_network_bot)
