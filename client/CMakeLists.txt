foreach(folder cli history home hosting line match model screen terminal)
  add_subdirectory(${folder})
endforeach()
