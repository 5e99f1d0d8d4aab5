foreach(folder cli history home hosting line match model screen study terminal)
  add_subdirectory(${folder})
endforeach()
