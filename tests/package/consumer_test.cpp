#include <filesystem>
#include <string>

#include "package/installation.hpp"
#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/page.hpp"

namespace numgrove::test {
namespace {

TEST_CASE("the tutorial's examples build through find_package and print what it shows") {
  check_page(source_folder() / "docs/library.md", consumer_environment(installed_prefix()));
}

/// Of the sources as they are now, whether or not they are a clone and committed.
void make_repository(const std::filesystem::path& folder) {
  std::filesystem::create_directory(folder);
  for (const char* part : {"CMakeLists.txt", "lib", "tools"}) {
    std::filesystem::copy(source_folder() / part, folder / part,
                          std::filesystem::copy_options::recursive);
  }
  for (const char* command :
       {"git init -q", "git add .", "git -c user.name=test -c user.email= commit -qm copy",
        "git tag copy"}) {
    succeed(words(command), {.folder = folder, .environment = {"GIT_CONFIG_GLOBAL=/dev/null"}});
  }
}

TEST_CASE("a project gets the library through FetchContent") {
  SKIP_UNLESS(find_program("git"), "FetchContent needs git");
  const Scratch project;
  make_repository(project.path("origin"));
  project.write("CMakeLists.txt", R"(
cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)
include(FetchContent)
FetchContent_Declare(numgrove GIT_REPOSITORY "file://${CMAKE_SOURCE_DIR}/origin" GIT_TAG copy)
FetchContent_MakeAvailable(numgrove)
add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE numgrove::numgrove)
get_target_property(options consumer COMPILE_OPTIONS)
if(options OR CMAKE_BUILD_TYPE OR TARGET numgrove_command OR TARGET test_support)
  message(FATAL_ERROR "numgrove has changed this project")
endif()
)");
  project.write("main.cpp", R"(
#include <cstdio>
#include <numgrove/numgrove.hpp>
int main() {
  numgrove::Solver solver{numgrove::load_preset("24").rules};
  std::puts(solver.solve({3, 3, 8, 8}, 24).solutions.at(0).text.c_str());
}
)");
  const Launch launch{.folder = project.folder(), .environment = consumer_environment()};
  succeed({CMAKE, "-S.", "-Bbuild", "-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_BUILD_TYPE="}, launch);
  succeed({CMAKE, "--build", "build", "--parallel", "2"}, launch);
  CHECK(succeed({project.path("build/consumer")}) == "8 / (3 - 8 / 3)\n");
}

}  // namespace
}  // namespace numgrove::test
