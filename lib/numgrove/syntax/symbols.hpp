#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "numgrove/expr/operators.hpp"

namespace numgrove {

enum class TokenKind : std::uint8_t {
  end,
  number,
  name,
  sign,         ///< an operator's symbol
  call,         ///< an operator's name, as in `fac(3)`
  caret,        ///< `^`, whose meaning depends on the rules
  superscript,  ///< a raised digit
  open,
  close,
  comma,
  fraction,  ///< `\frac`
  layout,    ///< LaTeX that changes only the look
};

/// A fixed piece of text with a meaning in an expression.
struct Symbol {
  std::string_view text;
  TokenKind kind = TokenKind::end;
  std::optional<Op> binary = {};  ///< its meaning after an operand, with another to come
  std::optional<Op> unary = {};
  /// Mathematics that no rules allow, such as `//`. It is read as a stand-in and then refused.
  bool foreign = false;
  /// For a bracket, the ASCII one that closes its kind; for a superscript, its digit.
  char plain = 0;
};

/// The longest symbol that `text` starts with, or null. Words are left to `word_symbol`.
const Symbol* leading_symbol(std::string_view text);

/// The symbol that is this whole word, in any letter case, or null.
const Symbol* word_symbol(std::string_view word);

}  // namespace numgrove
