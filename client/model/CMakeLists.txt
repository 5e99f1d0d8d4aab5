inarow_library(model
  SOURCES arrival.cpp blocking_client.cpp current_game.cpp listings.cpp lobby_view.cpp
          local_history.cpp matchmaking.cpp opening_words.cpp rematches.cpp safety.cpp
          second_seat.cpp
          server_connection.cpp slow_games.cpp tournament_view.cpp tournament_words.cpp visit.cpp
          words.cpp
  PUBLIC inarow_home inarow_network_bot)
