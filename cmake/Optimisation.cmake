# Where optimisation is worth its time in the build, once all the targets are known.

# Code that waits for a person, or runs once at the start. Optimising it in full would add a minute
# to a user's first build.
foreach(target inarow inarow-bot inarow-server inarow_admin inarow_cli inarow_history
               inarow_hosting inarow_house inarow_http inarow_line inarow_match inarow_model inarow_screen
               inarow_study inarow_terminal)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-Og>)
endforeach()

foreach(target inarow_gomoku inarow_rules inarow_search)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Sanitized>:-O1>)
endforeach()

# Of an inline function or a template, the linker keeps the first copy that it meets. The code that
# serves games is named first, or else it would call the copies that were hardly optimised above.
foreach(library inarow_gateway inarow_core inarow_store inarow_io)
  target_link_options(inarow-server PRIVATE "$<$<CONFIG:Release>:$<TARGET_OBJECTS:${library}>>")
endforeach()
