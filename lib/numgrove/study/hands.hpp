#pragma once

#include <span>
#include <string>
#include <string_view>

#include "numgrove/expr/expr.hpp"

/// Numbers and hands as people type them. Bad text, or text past a limit, is an `InputError`.
namespace numgrove {

/// An integer of either sign, or a card letter in either case.
Number parse_card(std::string_view text);

/// An integer, a fraction or a decimal: `24`, `1/2`, `0.5`.
Number parse_target(std::string_view text);

/// Refuses a list such as `1,000`, given where one of its items starts.
void refuse_thousands(std::string_view list, std::size_t item);

/// Appends one number, as `parse_card` reads it.
void append_card(std::string_view text, Hand& hand);

/// Appends the numbers of `A 2 3 6`, `3,3,8,8` or `[4, 1, 8, 7]`, which may be none.
void append_hand(std::string_view text, Hand& hand);

/// At least one number.
Hand parse_hand(std::string_view text);

/// `3 3 8 8`.
void append_hand_text(std::span<const Number> hand, std::string& out);
std::string hand_text(std::span<const Number> hand);

}  // namespace numgrove
