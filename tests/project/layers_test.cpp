#include <algorithm>
#include <array>
#include <filesystem>
#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/files.hpp"

namespace numgrove::test {
namespace {

/// Each may include only those before it. `embedded` holds the generated headers.
constexpr std::array<std::string_view, 12> layers = {
    "support", "embedded", "number", "expr",  "syntax", "canon",
    "rules",   "search",   "answer", "study", "io",     "numgrove.hpp"};

auto layer_of(const std::filesystem::path& relative) {
  return std::ranges::find(layers, relative.begin()->string());
}

TEST_CASE("a layer includes only the layers before it") {
  const std::filesystem::path library = source_folder() / "lib/numgrove";
  constexpr std::string_view directive = "#include ";
  constexpr std::string_view prefix = "numgrove/";
  int includes = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(library)) {
    const std::filesystem::path file = entry.path().lexically_relative(library);
    if (file.extension() != ".cpp" && file.extension() != ".hpp") continue;
    INFO(file);
    REQUIRE((layer_of(file) != layers.end()));
    for (const std::string& line : lines_of(read_file(entry))) {
      if (!line.starts_with(directive)) continue;
      INFO(line);
      const std::string name = line.substr(directive.size() + 1);
      if (name.starts_with(prefix)) {
        CHECK((layer_of(name.substr(prefix.size(), name.find('"') - prefix.size())) <=
               layer_of(file)));
        ++includes;
      } else {
        // A relative path could reach any layer unseen.
        CHECK(line[directive.size()] == '<');
      }
    }
  }
  CHECK(includes > 0);
}

}  // namespace
}  // namespace numgrove::test
