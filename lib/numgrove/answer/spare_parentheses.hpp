#pragma once

#include "numgrove/answer/solution.hpp"
#include "numgrove/rules/rules.hpp"

namespace numgrove {

/// Deletes each pair of parentheses without which the line is still legal and algebraically the
/// same.
void drop_spare_parentheses(const Rules& rules, const Hand& hand, Solution& solution);

}  // namespace numgrove
