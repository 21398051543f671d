#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace numgrove::test {

std::filesystem::path source_folder();
std::filesystem::path build_folder();

/// A file such as "data/tot-24.csv" of the optional folder `shared` beside the checkout.
std::optional<std::filesystem::path> shared_file(std::string_view name);

/// A program on the PATH.
std::optional<std::filesystem::path> find_program(std::string_view name);

std::string read_file(const std::filesystem::path& path);

/// The lines of `text`, without their line feeds.
std::vector<std::string> lines_of(std::string_view text);

/// A new, empty folder outside the checkout, which is removed with this object.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  [[nodiscard]] const std::filesystem::path& folder() const { return folder_; }
  [[nodiscard]] std::string path(std::string_view name) const { return folder_ / name; }

  /// Returns the file's path.
  std::string write(std::string_view name, std::string_view bytes) const;
  [[nodiscard]] std::string read(std::string_view name) const { return read_file(path(name)); }

 private:
  std::filesystem::path folder_;
};

}  // namespace numgrove::test
