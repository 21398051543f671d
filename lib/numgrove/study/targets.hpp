#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "numgrove/number/number.hpp"

namespace numgrove {

/// `first`, `first + 1` and so on.
struct NumberRange {
  Number first;
  std::uint64_t size = 1;

  [[nodiscard]] Number operator[](std::uint64_t index) const {
    return index == 0 ? first : first + static_cast<Word>(index);
  }
};

/// Reads `1..100`, or one number. `parse_end` reads each end.
NumberRange parse_range(std::string_view text, Number (*parse_end)(std::string_view));

/// A list of numbers that is held as ranges, so that it may be very long.
class NumberList {
 public:
  NumberList() = default;
  explicit NumberList(const Number& only) { add({only}); }

  /// More than `limits::family_puzzles` numbers are an `InputError`.
  void add(NumberRange range);

  [[nodiscard]] std::uint64_t size() const { return ends_.empty() ? 0 : ends_.back(); }
  [[nodiscard]] Number operator[](std::uint64_t index) const { return rest_of_range(index).first; }
  /// The numbers from `index` to the end of their range.
  [[nodiscard]] NumberRange rest_of_range(std::uint64_t index) const;
  /// Which of `ranges()` holds `index`.
  [[nodiscard]] std::size_t range_of(std::uint64_t index) const;
  [[nodiscard]] std::span<const NumberRange> ranges() const { return ranges_; }

 private:
  std::vector<NumberRange> ranges_;
  std::vector<std::uint64_t> ends_;
};

/// What stands between the commas, without spaces around it. No item may be empty.
std::vector<std::string_view> list_items(std::string_view text);

/// Reads `24`, `1/2`, `1..100` or `10,24`, and keeps the order.
NumberList parse_targets(std::string_view text);

}  // namespace numgrove
