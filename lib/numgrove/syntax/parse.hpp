#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "numgrove/expr/expr.hpp"

namespace numgrove {

/// What `^` means outside LaTeX.
enum class Caret : std::uint8_t { refused, power, bit_xor };

struct ParseOptions {
  /// The hand in play: it makes card letters numbers, and supplies the negative numbers.
  std::span<const Number> hand = {};
  Caret caret = Caret::refused;
  bool names = false;  ///< Whether a leaf may be a name.
};

/// The tree as typed, in any notation but `steps`. Throws an `InputError` that gives the column.
Expr parse(std::string_view text, const ParseOptions& options = {});

}  // namespace numgrove
