#pragma once

#include <cstdint>
#include <vector>

#include "numgrove/search/value_table.hpp"

namespace numgrove {

/// Consecutive integer targets, each with a bit that says whether it has been reached.
class TargetWindow {
 public:
  /// Targets stay far enough from the ends of a word for sums and differences to fit.
  static constexpr Word far = Word{1} << 60;
  static bool can_hold(Word first, std::size_t count) {
    return count > 0 && count < far && first > -far && first < far;
  }

  TargetWindow(Word first, std::size_t count)
      : first_{first}, last_{first + static_cast<Word>(count - 1)}, bits_((count + 63) / 64) {}

  [[nodiscard]] Word first() const { return first_; }
  [[nodiscard]] Word last() const { return last_; }
  [[nodiscard]] std::size_t missing() const;
  /// Bits past the last target are clear.
  [[nodiscard]] const std::vector<std::uint64_t>& bits() const { return bits_; }

  /// Ignores a value that is no target.
  void mark(Word value) {
    if (value >= first_ && value <= last_) set(value);
  }
  /// Marks each value of the table after adding `shift`.
  void mark_shifted(const ValueTable<Word>& table, Word shift);

  /// Marks the results of one of + - * / on each pair of the tables' values. All of these are from
  /// 0 to `far`, and the targets are positive.
  void mark_merges(Op op, const ValueTable<Word>& known, bool known_is_left,
                   const ValueTable<Word>& sought);

 private:
  void mark_missing_quotients(const ValueTable<Word>& dividends, const ValueTable<Word>& divisors);
  [[nodiscard]] std::size_t position(Word target) const {
    return static_cast<std::size_t>(target - first_);
  }
  void set(Word target) { set_bit(bits_.data(), position(target)); }

  Word first_;
  Word last_;
  std::vector<std::uint64_t> bits_;
};

}  // namespace numgrove
