# libFuzzer's coverage counters slow both the compiler and the tests, so only the fuzzers and the
# libraries that they link have them.

function(inarow_count_coverage target)
  get_target_property(imported ${target} IMPORTED)
  get_target_property(done ${target} INAROW_COVERAGE)
  if(imported OR done)
    return()
  endif()
  set_target_properties(${target} PROPERTIES INAROW_COVERAGE TRUE)

  get_target_property(type ${target} TYPE)
  if(type STREQUAL INTERFACE_LIBRARY)
    get_target_property(libraries ${target} INTERFACE_LINK_LIBRARIES)
  else()
    # It comes first, so that a target's own options can turn it off.
    target_compile_options(${target} BEFORE PRIVATE -fsanitize=fuzzer-no-link)
    get_target_property(libraries ${target} LINK_LIBRARIES)
  endif()
  foreach(library IN LISTS libraries)
    if(TARGET ${library})
      inarow_count_coverage(${library})
    endif()
  endforeach()
endfunction()

function(inarow_count_coverage_for_fuzzers)
  get_directory_property(fuzzers DIRECTORY tests/fuzz BUILDSYSTEM_TARGETS)
  foreach(fuzzer IN LISTS fuzzers)
    inarow_count_coverage(${fuzzer})
  endforeach()
endfunction()

# This waits until all the targets are known.
cmake_language(DEFER CALL inarow_count_coverage_for_fuzzers)
