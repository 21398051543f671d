cmake_minimum_required(VERSION 3.22)
project(numgrove VERSION 0.1.0 LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Werror)

find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(Threads REQUIRED)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS lib/*.cpp)
add_library(numgrove STATIC ${library_sources})
target_include_directories(numgrove PUBLIC lib)
target_link_libraries(numgrove PUBLIC Boost::headers fmt::fmt Threads::Threads)
