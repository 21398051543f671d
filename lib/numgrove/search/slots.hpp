#pragma once

#include <cstdint>
#include <span>

#include "numgrove/expr/operators.hpp"

/// A grammar of the classes under + - * /, for a search that wants only the lines with a few pairs
/// of parentheses. A sum subtracts after it has added, and a term divides after it has multiplied.
/// So where an operand stands decides which operators may end it, and whether it needs a pair.
namespace numgrove {

/// Where an operand stands, and the most pairs of parentheses that it may have there.
class Slot {
 public:
  /// From the tightest to the loosest.
  enum class Stand : std::uint8_t {
    factor,    ///< after * or /
    factors,   ///< before *
    dividend,  ///< before /
    term,      ///< after + or -
    terms,     ///< before +
    line,      ///< before -, or alone
    anywhere,  ///< It takes any tree.
  };

  static constexpr std::uint32_t most_pairs = 4;
  static constexpr std::uint32_t count =
      1 + static_cast<std::uint32_t>(Stand::anywhere) * (most_pairs + 1);

  constexpr Slot() = default;
  constexpr Slot(Stand stand, std::uint32_t pairs)
      : stand_{stand}, pairs_{static_cast<std::uint8_t>(pairs)} {}

  /// Below `count`, and 0 for anywhere.
  [[nodiscard]] constexpr std::uint32_t index() const {
    return is_anywhere() ? 0 : 1 + static_cast<std::uint32_t>(stand_) * (most_pairs + 1) + pairs_;
  }
  static constexpr Slot at(std::uint32_t index) {
    if (index == 0) return {};
    return {static_cast<Stand>((index - 1) / (most_pairs + 1)), (index - 1) % (most_pairs + 1)};
  }

  [[nodiscard]] constexpr Stand stand() const { return stand_; }
  [[nodiscard]] constexpr std::uint32_t pairs() const { return pairs_; }
  [[nodiscard]] constexpr bool is_anywhere() const { return stand_ == Stand::anywhere; }
  /// What stands there has no sum at any depth, and so has few values.
  [[nodiscard]] constexpr bool is_bare_product() const {
    return pairs_ == 0 && stand_ <= Stand::term;
  }

  constexpr bool operator==(const Slot&) const = default;

 private:
  Stand stand_ = Stand::anywhere;
  std::uint8_t pairs_ = 0;
};

/// A step that may end an operand, with the slots of its own operands.
struct Seating {
  Op op;
  Slot left;
  Slot right;

  /// Whether operands of so many numbers fit, and leave no pair idle that the other could use.
  [[nodiscard]] bool fits(std::uint32_t left_size, std::uint32_t right_size) const {
    if (right_size == 1) return right.pairs() == 0;
    return right != Slot{Slot::Stand::factor, 0} && (left_size > 1 || left.pairs() == 0);
  }
};

/// Of a slot other than anywhere.
std::span<const Seating> seatings(Slot slot);

}  // namespace numgrove
