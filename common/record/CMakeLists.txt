inarow_library(record
  SOURCES annotation.cpp board_files.cpp bracket_scanner.cpp caption.cpp collection.cpp
          connect4_files.cpp game_file.cpp move_list.cpp note.cpp openings.cpp playok_reader.cpp
          position_matcher.cpp psq_reader.cpp reader.cpp record.cpp
          renlib_reader.cpp rif_reader.cpp sgf_game.cpp sgf_reader.cpp sgf_writer.cpp text_input.cpp
          variations.cpp written_game.cpp
  PUBLIC inarow_rating inarow_rules
  PRIVATE inarow_time PkgConfig::pugixml)
