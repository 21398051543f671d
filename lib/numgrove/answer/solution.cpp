#include "numgrove/answer/solution.hpp"

#include "numgrove/syntax/parse.hpp"

namespace numgrove {

Expr Solution::tree(std::span<const Number> hand) const {
  return parse(text, {.hand = hand, .caret = Caret::bit_xor});
}

std::string Solution::to_string(Notation notation, std::span<const Number> hand) const {
  return notation == Notation::ascii ? text : numgrove::to_string(tree(hand), notation, hand);
}

bool simpler(const Solution& a, const Solution& b) {
  const std::strong_ordering order = a.simplicity <=> b.simplicity;
  return order != 0 ? order < 0 : reads_before(a.text, b.text);
}

bool reads_before(std::string_view a, std::string_view b) {
  return a.size() != b.size() ? a.size() < b.size() : a < b;
}

}  // namespace numgrove
