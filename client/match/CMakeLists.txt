inarow_library(match
  SOURCES annotate.cpp arguments.cpp cast.cpp check_command.cpp feedback.cpp follower.cpp
          game_log.cpp match_command.cpp match_files.cpp match_folder.cpp match_results.cpp
          match_runner.cpp match_settings.cpp match_spec.cpp merge_command.cpp openings_command.cpp
          progress_bar.cpp seating.cpp setups.cpp spreadsheet.cpp sprt_chart.cpp standings.cpp
          start_time.cpp tournament_call.cpp tournament_create.cpp tournament_orders.cpp
          tournament_show.cpp transcripts.cpp tuner.cpp work_plan.cpp
  PUBLIC inarow_hosting inarow_report
  PRIVATE inarow_coach)
