# What the library and the command are built on. Loading shared libraries would take longer than a
# small puzzle does, so each is used header-only or as an archive wherever there is one.

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
# Header-only fmt doubles the time to compile, so it serves only to keep the command static.
get_target_property(fmt_type fmt::fmt TYPE)
if(fmt_type STREQUAL "SHARED_LIBRARY" AND NUMGROVE_STATIC AND NOT NUMGROVE_SANITIZE)
  set(FMT_TARGET fmt::fmt-header-only)
else()
  set(FMT_TARGET fmt::fmt)
endif()
find_package(range-v3 REQUIRED)
find_path(TOML_INCLUDE_DIR toml++/toml.h REQUIRED)
find_path(MUSTACHE_INCLUDE_DIR kainjow/mustache.hpp REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
include("${CMAKE_CURRENT_LIST_DIR}/csv.cmake")
if(NOT TARGET numgrove::csv)
  message(FATAL_ERROR "libcsv was not found")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.81 CONFIG QUIET COMPONENTS json)
  unset(Boost_USE_STATIC_LIBS)
endif()
if(NOT TARGET Boost::json)
  find_package(Boost 1.81 CONFIG REQUIRED COMPONENTS json)
endif()

if(NUMGROVE_COMMAND)
  find_package(CLI11 REQUIRED)
endif()
