#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "numgrove/expr/expr.hpp"
#include "numgrove/syntax/print.hpp"

namespace numgrove {

/// How simple a line is. The fields count in this order, and less is simpler.
struct Simplicity {
  std::uint16_t numbers = 0;  ///< of the hand: `44` is two
  std::uint16_t operators = 0;
  std::uint16_t advanced_operators = 0;  ///< those beyond + - * /
  bool has_fraction = false;             ///< as the result of a step
  Number largest_step;                   ///< by magnitude
  bool has_negative = false;             ///< as the result of a step

  std::strong_ordering operator<=>(const Simplicity&) const = default;
};

struct Solution {
  /// The line in ASCII, where `^` is always xor. It is the compact form of the tree.
  std::string text;
  Simplicity simplicity;

  [[nodiscard]] Expr tree(std::span<const Number> hand) const;
  [[nodiscard]] std::string to_string(Notation notation, std::span<const Number> hand) const;
};

/// The order of every list.
bool simpler(const Solution& a, const Solution& b);

/// The same order, for lines that are not yet solutions.
bool is_simpler_line(const Simplicity& a, std::string_view text_a, const Simplicity& b,
                     std::string_view text_b);

}  // namespace numgrove
