foreach(folder cli identity io play process protocol rating record remote report rules session text time)
  add_subdirectory(${folder})
endforeach()
