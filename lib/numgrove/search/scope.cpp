#include "numgrove/search/scope.hpp"

#include <algorithm>

#include "numgrove/rules/legality.hpp"

namespace numgrove {

namespace {

bool has_only_integers(const Rules& rules) {
  return rules.decimals == Decimals::none &&
         (rules.domain != Domain::rational || OpSet{Op::add, Op::sub, Op::mul}.includes(rules.ops));
}

}  // namespace

// Call |numerator| + denominator a value's height. No step that does not grow has a greater height
// than the product of its operands' heights, except that each ~ can add 1.
std::size_t natural_bits(const Rules& rules, const Hand& hand) {
  const bool has_digits = rules.join || rules.decimals != Decimals::none;
  const Word slack = rules.ops.contains(Op::bit_not) ? 1 + rules.unary_depth : 1;
  Number height = 1;
  for (const Number& number : hand) {
    Number own = abs(number) + 1;
    if (has_digits) {
      Number scale = 10;
      while (scale < own) scale = scale * 10;
      own = scale * 2;
    }
    height = height * own * (slack * slack);
  }
  return height.bits();
}

Scope full_scope(const Rules& rules, const Hand& hand) {
  const std::optional<Number> bound = rules.search_bound();
  const bool steps_bounded = bound && bound->is_word();
  const bool plain_word_leaves = !rules.join && rules.decimals == Decimals::none &&
                                 std::ranges::all_of(hand, &Number::is_word);
  const bool may_outgrow = bound && !steps_bounded && !rules.ops.where(&Operator::grows).empty();
  const bool fits_words =
      (steps_bounded && plain_word_leaves) || (!may_outgrow && natural_bits(rules, hand) <= 63);
  Scope scope{.lowest_sign = lowest_sign(rules.domain)};
  if (fits_words) scope.type = has_only_integers(rules) ? ValueType::word : ValueType::fraction;
  return scope;
}

bool has_only_normal_solutions(const Rules& rules, const Hand& hand, const Number& target) {
  const OpSet ops = rules.ops;
  return OpSet::basic().includes(ops) && (ops.contains(Op::add) || !ops.contains(Op::sub)) &&
         (ops.contains(Op::mul) || !ops.contains(Op::div)) && rules.order == Order::any &&
         rules.shape == Shape::any && !rules.max_value &&
         (rules.decimals == Decimals::none || rules.domain == Domain::rational) &&
         sign(target) > 0 &&
         std::ranges::none_of(hand, [](const Number& number) { return sign(number) < 0; });
}

}  // namespace numgrove
