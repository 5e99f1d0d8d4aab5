# A tournament's pairings and standings, as pure values.
inarow_library(bracket
  SOURCES tournament/bracket.cpp tournament/crosstable.cpp tournament/matching.cpp tournament/pairing.cpp tournament/plan.cpp
          tournament/report.cpp
  PUBLIC inarow_wire inarow_rating)

# Lobby, games, clocks and tournaments: no sockets, files or wall clock.
inarow_library(core
  SOURCES administration.cpp network.cpp core.cpp game_clock.cpp game_session.cpp lists.cpp lobby.cpp
          referee.cpp roster.cpp seek_book.cpp snapshot.cpp standing.cpp
          tables.cpp tournament/broadcast.cpp tournament/director.cpp tournament/tournament.cpp
  PUBLIC inarow_bracket inarow_identity)
