#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "numgrove/answer/solver.hpp"

namespace numgrove {

enum class Level : std::uint8_t { easy, medium, hard };
inline constexpr std::array<std::string_view, 3> level_names{"easy", "medium", "hard"};

/// A solvable puzzle's part of an answer key.
struct Exercise {
  Solution solution;        ///< the simplest
  std::uint64_t count = 0;  ///< of solutions that a person would call different
  int difficulty = 0;
  Level level = Level::easy;  ///< among the puzzles that it was dealt from
};

}  // namespace numgrove
