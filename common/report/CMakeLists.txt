inarow_library(report SOURCES calendar.cpp rulings.cpp standings_csv.cpp PUBLIC inarow_protocol inarow_time)
