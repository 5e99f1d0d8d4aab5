inarow_test(statistics SOURCES fit_test.cpp openings_test.cpp statistics_test.cpp
            LINK inarow_rating inarow_record)

inarow_test(match SOURCES club_year_test.cpp hosted_test.cpp match_test.cpp opening_rules_test.cpp
                          parts_test.cpp resume_test.cpp setup_test.cpp
            LINK inarow_match inarow_programs_rig LABEL threads)
target_compile_definitions(match_test PRIVATE
  BROKEN_BOT="${PROJECT_SOURCE_DIR}/tests/bot/programs/broken_bot.sh")
add_dependencies(match_test programs)

inarow_test(course SOURCES dates_test.cpp downloads_test.cpp entries_test.cpp grading_test.cpp
                           ladder_test.cpp notes_test.cpp
            LINK inarow_match inarow_programs_rig inarow_report PkgConfig::libarchive)
target_compile_definitions(course_test PRIVATE
  BROKEN_BOT="${PROJECT_SOURCE_DIR}/tests/bot/programs/broken_bot.sh"
  INAROW_SOURCE="${PROJECT_SOURCE_DIR}"
  STARTER_BOT="$<TARGET_FILE:starter-bot>")
add_dependencies(course_test programs starter-bot)
