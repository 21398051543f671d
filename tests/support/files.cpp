#include "support/files.hpp"

#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <stdexcept>

namespace numgrove::test {
namespace fs = std::filesystem;

namespace {

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  std::istringstream stream{std::string(text)};
  for (std::string part; std::getline(stream, part, separator);) parts.push_back(part);
  return parts;
}

}  // namespace

fs::path source_folder() { return SOURCE_FOLDER; }
fs::path build_folder() { return BUILD_FOLDER; }

std::optional<fs::path> shared_file(std::string_view name) {
  fs::path path = source_folder().parent_path() / "shared" / name;
  if (!fs::exists(path)) return std::nullopt;
  return path;
}

std::optional<fs::path> find_program(std::string_view name) {
  const char* folders = std::getenv("PATH");
  for (const fs::path folder : split(folders != nullptr ? folders : "", ':')) {
    if (access((folder / name).c_str(), X_OK) == 0) return folder / name;
  }
  return std::nullopt;
}

std::string read_file(const fs::path& path) {
  const std::ifstream file(path, std::ios::binary);
  if (!file) throw std::runtime_error("cannot read " + path.string());
  std::ostringstream bytes;
  bytes << file.rdbuf();
  return bytes.str();
}

std::vector<std::string> lines_of(std::string_view text) { return split(text, '\n'); }

Scratch::Scratch() {
  std::string name = fs::temp_directory_path() / "numgrove-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
  folder_ = name;
}

Scratch::~Scratch() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

std::string Scratch::write(std::string_view name, std::string_view bytes) const {
  std::ofstream file(path(name), std::ios::binary);
  if (!(file << bytes << std::flush)) throw std::runtime_error("cannot write " + path(name));
  return path(name);
}

}  // namespace numgrove::test
