#pragma once

#include <string>
#include <vector>

namespace numgrove::benchmark {

/// The first argument that makes this program `plain_main`.
inline constexpr const char* plain_mode = "plain";

/// Takes a preset, a target and a hand, and prints how many human classes the plain
/// depth-first search finds.
int plain_main(const std::vector<std::string>& arguments);

}  // namespace numgrove::benchmark
