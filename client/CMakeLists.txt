foreach(folder cli coach history hosting line match model screen terminal)
  add_subdirectory(${folder})
endforeach()
