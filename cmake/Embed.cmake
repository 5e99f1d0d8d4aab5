# Run by inarow_embed: writes OUTPUT, which defines the function NAME, from FILES.
set(entries "")
foreach(file IN LISTS FILES)
  cmake_path(GET file FILENAME name)
  file(READ ${file} bytes HEX)
  file(SIZE ${file} size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "  if (name == \"${name}\") return {\"${bytes}\", ${size}};\n")
endforeach()
file(WRITE ${OUTPUT} "#include <string_view>\nnamespace inarow::embedded {\n"
     "std::string_view ${NAME}(std::string_view name) {\n${entries}  return {};\n}\n}\n")
