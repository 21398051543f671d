# libcsv has no CMake package. The build and the installed package both find it here.
find_library(CSV_LIBRARY NAMES libcsv.a csv)
if(CSV_LIBRARY AND NOT TARGET numgrove::csv)
  add_library(numgrove::csv UNKNOWN IMPORTED GLOBAL)
  set_target_properties(numgrove::csv PROPERTIES IMPORTED_LOCATION "${CSV_LIBRARY}")
endif()
