# The code is generated for the lite runtime, whose headers compile faster. The full library is
# linked all the same, for the JSON mapping, which works from the descriptors.
set(definitions)
set(generated)
foreach(name game tournament analysis account moderation client server)
  list(APPEND definitions ${CMAKE_CURRENT_SOURCE_DIR}/inarow/v1/${name}.proto)
  list(APPEND generated ${CMAKE_CURRENT_BINARY_DIR}/inarow/v1/${name}.pb.cc
                        ${CMAKE_CURRENT_BINARY_DIR}/inarow/v1/${name}.pb.h)
endforeach()

set(descriptors ${CMAKE_CURRENT_BINARY_DIR}/inarow.descriptors)
add_custom_command(
  OUTPUT ${generated} ${descriptors}
  COMMAND protobuf::protoc -I ${CMAKE_CURRENT_SOURCE_DIR} --descriptor_set_out=${descriptors}
          --cpp_out=lite:${CMAKE_CURRENT_BINARY_DIR} ${definitions}
  DEPENDS ${definitions}
  COMMENT "Generating the protocol's C++")

inarow_embed(embedded proto_descriptors ${descriptors})
add_library(inarow_proto STATIC ${generated} ${embedded})
target_include_directories(inarow_proto SYSTEM PUBLIC ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(inarow_proto PUBLIC protobuf::libprotobuf)
