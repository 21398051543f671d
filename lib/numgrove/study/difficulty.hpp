#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "numgrove/answer/solver.hpp"

namespace numgrove {

/// Asks for the solutions that `difficulty` takes.
inline Request rating_request() { return {.show = Show::all, .same = Same::human, .limit = 64}; }

/// How hard a person finds a puzzle that has these solutions, of which there is at least one.
///
/// Ten points more mean that a solution is half as likely to be hit on. Only integers decide it, so
/// it is the same on every platform. docs/worksheets.md gives the method.
int difficulty(std::span<const Number> hand, std::span<const Solution> solutions);

enum class Level : std::uint8_t { easy, medium, hard };
inline constexpr std::array<std::string_view, 3> level_names{"easy", "medium", "hard"};
constexpr std::string_view level_name(Level level) {
  return level_names[static_cast<std::size_t>(level)];
}

/// A solvable puzzle's part of an answer key.
struct Exercise {
  Solution solution;        ///< the simplest
  std::uint64_t count = 0;  ///< of solutions that a person would call different
  int difficulty = 0;
  std::uint64_t index = 0;    ///< of the puzzle, among those that it was dealt from
  Level level = Level::easy;  ///< among the same puzzles
};

}  // namespace numgrove
