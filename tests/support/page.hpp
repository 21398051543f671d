#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace numgrove::test {

/// What became of the commands that a Markdown page shows.
///
/// In a `console` block, a line that starts with `$ ` is a command, which goes on after a final
/// backslash and in lines that start with `> `. What follows is its standard output and standard
/// error, where a line `...` stands for any lines. A block marked like `csv file=hands.csv` is
/// written to that file. All run in the page's order, in one bash and one new folder.
struct PageRun {
  int commands = 0;
  std::string missing_program;          ///< If set, nothing was run: the page needs this.
  std::vector<std::string> mismatches;  ///< One message for each command.
  std::string corrected;                ///< The page, with the real output in each such place.
};

/// `environment` holds added variables, as `NAME=value`.
PageRun run_page(const std::string& markdown, std::vector<std::string> environment = {});

/// Fails the test case for each mismatch, and leaves the corrected page in the build folder.
void check_page(const std::filesystem::path& page, std::vector<std::string> environment = {});

}  // namespace numgrove::test
