#pragma once

#include <string>

/// Files that are made, at build time, from the same definitions as `--help`.
namespace numgrove::cli {

std::string man_page();
std::string bash_completion();

}  // namespace numgrove::cli
