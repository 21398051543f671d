#pragma once

#include <boost/dynamic_bitset.hpp>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "numgrove/answer/solution.hpp"
#include "numgrove/canon/same.hpp"
#include "numgrove/rules/rules.hpp"
#include "numgrove/search/resources.hpp"

namespace numgrove {

/// How much of a puzzle's answer is wanted. Less is faster.
enum class Show : std::uint8_t { all, best, any, count, solvable };

struct Request {
  Show show = Show::all;
  Same same = Same::human;
  std::optional<std::size_t> limit = {};  ///< With `Show::all`, keep only this many, the simplest.
  bool closest = false;    ///< Where the target is out of reach, answer for the nearest value.
  bool with_keys = false;  ///< Fill `Answer::keys`.
  /// How many of the integers after the target may be asked about next, for this hand. Only the
  /// speed depends on it.
  std::uint64_t targets_ahead = 0;
};

struct Answer {
  /// Of the target itself. Empty where the search stopped before it knew.
  std::optional<bool> solvable;
  /// For `Show::all` and `Show::count`: every solution counts, whatever `Request::limit` is.
  std::uint64_t count = 0;
  std::vector<Solution> solutions;  ///< simplest first
  /// For each solution, bytes that name its class whatever the rules.
  std::vector<std::string> keys;
  /// With `Request::closest`, the value that `count` and `solutions` are for, if any is in reach.
  std::optional<Number> reached;
  /// Unless it is `finished`, the answer holds only what was found in time.
  Stop stop = Stop::finished;
};

/// Which of a range of targets a hand can make.
struct Reach {
  /// Bit i is for the target `first + i`. A clear bit means "no" only if the search finished.
  boost::dynamic_bitset<std::uint64_t> targets;
  Stop stop = Stop::finished;
};

/// The smallest operator sets that solve a puzzle. None contains another.
struct Needs {
  struct Way {
    OpSet ops;
    Solution witness;
  };
  std::vector<Way> ways;  ///< fewest operators first
  Stop stop = Stop::finished;
};

/// Answers puzzles under one set of rules, and keeps what it learns for the next puzzle.
///
/// One thread uses a solver at a time. An empty or oversized hand is an `InputError`.
class Solver {
 public:
  explicit Solver(Rules rules = {}, Resources resources = {});
  Solver(Solver&&) noexcept;
  Solver& operator=(Solver&&) noexcept;
  ~Solver();

  /// A solver for another thread, which shares this one's value tables. Safe to call at any time.
  [[nodiscard]] Solver fork() const;

  [[nodiscard]] const Rules& rules() const;

  /// Changes `Resources::threads`.
  void set_threads(unsigned threads);

  Answer solve(const Hand& hand, const Number& target, const Request& request = {});

  /// Far faster than asking about each of the `count` integers from `first` on.
  Reach reach(const Hand& hand, Word first, std::size_t count);

  Needs needs(const Hand& hand, const Number& target);

 private:
  struct State;
  explicit Solver(std::unique_ptr<State> state);
  std::unique_ptr<State> state_;
};

}  // namespace numgrove
