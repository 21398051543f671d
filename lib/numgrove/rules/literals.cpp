#include "numgrove/rules/literals.hpp"

#include <algorithm>

#include "numgrove/syntax/numerals.hpp"

namespace numgrove {

namespace {

std::string side_by_side(std::span<const Number> numbers) {
  std::string digits;
  for (const Number& number : numbers) number.append_to(digits);
  return digits;
}

bool has_leading_zero(std::string_view digits) { return without_leading_zeros(digits) != digits; }

}  // namespace

void for_each_literal(const Rules& rules, std::span<const Number> numbers,
                      const std::function<void(Literal)>& visit) {
  if (numbers.size() > 1 && !rules.join) return;
  if (std::ranges::any_of(numbers, [](const Number& number) { return sign(number) < 0; })) {
    if (numbers.size() == 1) visit(Literal::of(numbers.front()));
    return;
  }
  if (const std::string all = side_by_side(numbers); !has_leading_zero(all)) {
    visit({all, Number::parse(all).value_or(0)});
  }
  if (rules.decimals == Decimals::none) return;
  for (std::size_t point = 0; point < numbers.size(); ++point) {
    const std::string whole = side_by_side(numbers.first(point));
    if (has_leading_zero(whole)) return;
    const std::string places = side_by_side(numbers.subspan(point));
    visit(decimal_literal(whole, places, false));
    if (rules.decimals == Decimals::repeating) visit(decimal_literal(whole, places, true));
  }
}

Hand numbers_spelling(const Literal& literal, const Hand& hand) {
  std::string digits = literal.text;
  std::erase_if(digits, [](char c) { return c == '.' || c == '(' || c == ')'; });
  std::vector<std::optional<Hand>> spelling_up_to(digits.size() + 1);
  spelling_up_to[0].emplace();
  for (std::size_t at = 0; at < digits.size(); ++at) {
    for (const Number& number : hand) {
      const std::string text = number.to_string();
      if (!spelling_up_to[at] || !std::string_view{digits}.substr(at).starts_with(text)) continue;
      std::optional<Hand>& longer = spelling_up_to[at + text.size()];
      if (longer && longer->size() <= spelling_up_to[at]->size() + 1) continue;
      longer = spelling_up_to[at];
      longer->push_back(number);
    }
  }
  return spelling_up_to.back().value_or(Hand{});
}

}  // namespace numgrove
