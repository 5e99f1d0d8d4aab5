# The whole build when pip runs it, through pyproject.toml: no protocol, server or client.
include(${CMAKE_CURRENT_LIST_DIR}/CoreDependencies.cmake)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)

foreach(folder common/rating common/record common/rules common/text common/time
               bot/analysis bot/engine bot/python bot/search)
  add_subdirectory(${folder})
endforeach()

# A wheel goes to machines that have none of these three, so they are built in where they can be.
set_target_properties(fmt::fmt PROPERTIES INTERFACE_COMPILE_DEFINITIONS FMT_HEADER_ONLY=1)
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed>)
foreach(library pugixml utf8proc)
  find_library(${library}_archive lib${library}.a HINTS ${${library}_LIBDIR})
  if(${library}_archive)
    set_target_properties(PkgConfig::${library} PROPERTIES INTERFACE_LINK_LIBRARIES ${${library}_archive})
  endif()
endforeach()
