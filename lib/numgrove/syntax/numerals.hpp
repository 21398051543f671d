#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "numgrove/expr/expr.hpp"

/// From digits to leaves.
namespace numgrove {

/// The longest start of `text` whose bytes all pass `test`.
template <class Test>
constexpr std::string_view leading(std::string_view text, Test test) {
  std::size_t size = 0;
  while (size < text.size() && test(text[size])) ++size;
  return {text.data(), size};
}

/// A last 0 stays.
constexpr std::string_view without_leading_zeros(std::string_view digits) {
  while (digits.size() > 1 && digits.front() == '0') digits.remove_prefix(1);
  return digits;
}

/// Sets `out` to the integer with these digits, of which there is at least one.
inline void read_integer(std::string_view digits, Literal& out) {
  constexpr std::size_t word_digits = 18;
  digits = without_leading_zeros(digits);
  out.is_name = false;
  out.text.clear();
  Word value = 0;
  for (const char digit : digits) {
    out.text.push_back(digit);
    if (out.text.size() <= word_digits) value = value * 10 + (digit - '0');
  }
  out.value = digits.size() <= word_digits ? Number{value} : *Number::parse(digits);
}

/// `4.5`, or `4.(5)` if the places repeat. `whole` may be empty.
Literal decimal_literal(std::string_view whole, std::string_view places, bool repeat);

/// What follows a decimal point.
struct Places {
  std::string digits;  ///< empty if there are none
  bool repeat = false;
  std::size_t bytes = 0;  ///< with the marks of repetition
};

/// Reads `45`, `(45)`, `\overline{45}`, or digits that each carry a bar or a dot.
Places leading_places(std::string_view text);

}  // namespace numgrove
