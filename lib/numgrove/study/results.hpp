#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "numgrove/answer/solver.hpp"

namespace numgrove {

struct Puzzle {
  Hand hand;
  Number target;
};

/// One puzzle's solutions under several configurations, of which the first is the base.
struct Comparison {
  struct Entry {
    Solution solution;     ///< its simplest spelling in any configuration
    std::vector<bool> in;  ///< for each configuration
  };
  std::vector<std::optional<bool>> solvable;  ///< for each configuration
  std::vector<std::uint64_t> counts;          ///< for each configuration
  std::vector<Entry> solutions;               ///< each class once, simplest first
  Stop stop = Stop::finished;
};

/// A puzzle with what a command found out: an `Answer`, a `Comparison` or `Needs`.
template <class Finding>
struct Result {
  Puzzle puzzle;
  Finding finding;
};

}  // namespace numgrove
