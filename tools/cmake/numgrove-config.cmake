# What find_package(numgrove) reads. It provides the target numgrove::numgrove.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(range-v3)
find_dependency(Boost 1.81 CONFIG COMPONENTS json)

include("${CMAKE_CURRENT_LIST_DIR}/csv.cmake")
if(NOT TARGET numgrove::csv)
  set(numgrove_FOUND FALSE)
  set(numgrove_NOT_FOUND_MESSAGE "numgrove needs libcsv (libcsv-dev), which was not found")
  return()
endif()

include("${CMAKE_CURRENT_LIST_DIR}/numgrove-targets.cmake")
