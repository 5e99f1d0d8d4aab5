# inarow_fuzzer(NAME LINK...): tools/fuzz-NAME, with a short seeded run as a test.
function(inarow_fuzzer name)
  inarow_tool(fuzz-${name} SOURCES ${name}_fuzz.cpp LINK ${ARGN})
  target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  add_dependencies(all_tests fuzz-${name})
  add_test(NAME Fuzz.${name} COMMAND fuzz-${name} -runs=3000 -seed=1 -len_control=0 -max_len=512)
endfunction()

inarow_fuzzer(frame inarow_session)
inarow_fuzzer(messages inarow_sim)
inarow_fuzzer(reader inarow_record)

target_sources(fuzz-messages PRIVATE json_text.cpp)
# Sanitized code is too slow to be held to a time.
string(COMPARE EQUAL "${INAROW_SANITIZE}" "" timed)
target_compile_definitions(fuzz-messages PRIVATE INAROW_TIMED=${timed})

# Its requests are built from small choices, so tracing comparisons finds nothing. Optimised, the
# code also has far fewer branches for libFuzzer to keep track of.
foreach(target fuzz-messages inarow_sim inarow_gateway inarow_core inarow_server_model inarow_protocol
               inarow_proto inarow_monitoring inarow_websocket)
  target_compile_options(${target} PRIVATE -O1 -fno-sanitize-coverage=trace-cmp)
endforeach()
# It is the server's branches that are worth reaching, and not those of the rig or the parser.
foreach(target fuzz-messages inarow_sim inarow_proto inarow_store inarow_monitoring)
  target_compile_options(${target} PRIVATE -fno-sanitize=fuzzer-no-link)
endforeach()
