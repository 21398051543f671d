include(CheckCXXSourceCompiles)

# The dynamic loader takes longer than a small puzzle does.
function(numgrove_link_statically target)
  if(NOT NUMGROVE_STATIC OR NUMGROVE_SANITIZE OR NUMGROVE_FUZZ)
    return()
  endif()
  # A run takes fewer page faults if the functions of a class lie together, and if the code is
  # aligned for huge pages.
  set(CMAKE_REQUIRED_LINK_OPTIONS -static -Wl,--gc-sections,--sort-section=name,-z,max-page-size=0x200000)
  set(CMAKE_REQUIRED_LIBRARIES Boost::json Threads::Threads numgrove::csv)
  check_cxx_source_compiles("#include <thread>\nint main() { std::thread([] {}).join(); }"
                            NUMGROVE_CAN_LINK_STATICALLY)
  if(NUMGROVE_CAN_LINK_STATICALLY)
    target_link_options(${target} PRIVATE ${CMAKE_REQUIRED_LINK_OPTIONS})
  endif()
endfunction()

# All of the command but main(), so that the man page can be made from its definitions.
add_library(numgrove_cli OBJECT)
numgrove_add_sources(numgrove_cli cli)
get_target_property(sources numgrove_cli SOURCES)
list(FILTER sources EXCLUDE REGEX "/(main|heap)\\.cpp$")
set_target_properties(numgrove_cli PROPERTIES SOURCES "${sources}")
target_compile_definitions(numgrove_cli PUBLIC NUMGROVE_VERSION="${PROJECT_VERSION}")
target_compile_options(numgrove_cli PRIVATE -ffunction-sections)
target_include_directories(numgrove_cli PUBLIC .)
target_link_libraries(numgrove_cli PUBLIC numgrove::numgrove CLI11::CLI11)

add_executable(numgrove_command cli/main.cpp cli/heap.cpp)
set_source_files_properties(cli/heap.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(numgrove_command PROPERTIES OUTPUT_NAME numgrove)
target_link_libraries(numgrove_command PRIVATE numgrove_cli)
numgrove_link_statically(numgrove_command)
# Linux caches a file that was written in one go in larger pages than one that the linker wrote
# piecemeal. That takes a sixth off a small puzzle, as installing the command does.
set(command_file "$<TARGET_FILE:numgrove_command>")
add_custom_command(
  TARGET numgrove_command POST_BUILD
  COMMAND cp "${command_file}" "${command_file}.whole"
  COMMAND mv -f "${command_file}.whole" "${command_file}" VERBATIM)

add_executable(numgrove_manual)
numgrove_add_sources(numgrove_manual manual)
target_compile_options(numgrove_manual PRIVATE -O0)
target_compile_definitions(numgrove_manual PRIVATE NUMGROVE_DESCRIPTION="${PROJECT_DESCRIPTION}")
target_link_libraries(numgrove_manual PRIVATE numgrove_cli)
set(manual_files "${PROJECT_BINARY_DIR}/numgrove.1" "${PROJECT_BINARY_DIR}/numgrove.bash")
add_custom_command(OUTPUT ${manual_files} COMMAND numgrove_manual ${manual_files}
                   DEPENDS numgrove_manual VERBATIM)
add_custom_target(numgrove_manual_files ALL DEPENDS ${manual_files})

# What it times is other programs, and the library's plain search, so -O1 does for its own code.
add_executable(numgrove_benchmark)
numgrove_add_sources(numgrove_benchmark benchmark)
target_compile_options(numgrove_benchmark PRIVATE -O1)
target_link_libraries(numgrove_benchmark PRIVATE numgrove::numgrove CLI11::CLI11)
numgrove_link_statically(numgrove_benchmark)
add_dependencies(numgrove_benchmark numgrove_command)
