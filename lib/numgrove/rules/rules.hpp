#pragma once

#include <cstdint>
#include <optional>

#include "numgrove/expr/operators.hpp"

namespace numgrove {

/// What the result of every step must be. The hand's own numbers are not steps.
enum class Domain : std::uint8_t { rational, integer, whole, positive };
enum class Use : std::uint8_t { all, some };
enum class UnaryOn : std::uint8_t { all, numbers };
enum class Order : std::uint8_t { any, given };
enum class Shape : std::uint8_t { any, chain };
enum class Decimals : std::uint8_t { none, point, repeating };

/// Which trees are legal. The defaults are those of the 24 game.
struct Rules {
  OpSet ops = OpSet::basic();
  Domain domain = Domain::rational;
  Use use = Use::all;
  int unary_depth = 1;
  UnaryOn unary_on = UnaryOn::all;
  Order order = Order::any;
  Shape shape = Shape::any;
  bool join = false;
  Decimals decimals = Decimals::none;
  std::optional<Number> max_value = {};  ///< As the user set it; see `search_bound`.

  /// The largest numerator and denominator of a step that a search considers, if there is a limit.
  [[nodiscard]] std::optional<Number> search_bound() const {
    if (max_value || ops.where(&Operator::grows).empty()) return max_value;
    return max_word;
  }

  bool operator==(const Rules&) const = default;
};

}  // namespace numgrove
