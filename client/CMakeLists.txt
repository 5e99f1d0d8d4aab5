foreach(folder cli history hosting line match model screen terminal)
  add_subdirectory(${folder})
endforeach()
