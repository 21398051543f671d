#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "numgrove/study/difficulty.hpp"
#include "numgrove/study/family.hpp"
#include "numgrove/study/results.hpp"
#include "numgrove/support/error.hpp"

namespace numgrove {

/// The puzzles to deal from. They need not be solvable or different.
struct Pool {
  /// Each hand with each target.
  static Pool of(const Family& family, NumberList targets);

  std::uint64_t size = 0;
  std::function<Puzzle(std::uint64_t index)> at;  ///< Never called by two threads at once.
};

struct DealRequest {
  static constexpr std::size_t largest_count = 1'000'000;

  std::size_t count = 12;
  std::uint64_t seed = 1;
  std::optional<Level> level = {};  ///< any, if not given
  unsigned threads = 1;
  std::atomic<std::uint64_t>* dealt = nullptr;  ///< If set, counts up, to show progress.
};

struct Deal {
  std::vector<Result<Exercise>> exercises;
  /// Unless it is `finished`, there are no exercises: skipping a puzzle would change the sheet.
  Stop stop = Stop::finished;
};

class TooFewPuzzles : public InputError {
 public:
  using InputError::InputError;
};

/// Deals solvable puzzles, no two alike. They depend only on the pool, the rules, the seed and the
/// level, and a larger count only adds to the end. Each level holds a third of the pool's solvable
/// puzzles. Asking for more than there are throws `TooFewPuzzles`.
Deal deal(const Pool& pool, const Solver& solver, const DealRequest& request);

}  // namespace numgrove
