#include "numgrove/rules/literals.hpp"

#include <algorithm>

#include "numgrove/number/powers.hpp"

namespace numgrove {

namespace {

struct Digits {
  std::string text;
  Number value;

  [[nodiscard]] bool has_leading_zero() const { return text.size() > 1 && text.front() == '0'; }
};

Digits side_by_side(std::span<const Number> numbers) {
  Digits digits;
  for (const Number& number : numbers) number.append_to(digits.text);
  digits.value = Number::parse(digits.text).value_or(0);
  return digits;
}

}  // namespace

void for_each_literal(const Rules& rules, std::span<const Number> numbers,
                      const std::function<void(Literal)>& visit) {
  if (numbers.size() > 1 && !rules.join) return;
  if (std::ranges::any_of(numbers, [](const Number& number) { return sign(number) < 0; })) {
    if (numbers.size() == 1) visit(Literal::of(numbers.front()));
    return;
  }
  if (Digits all = side_by_side(numbers); !all.has_leading_zero()) {
    visit({std::move(all.text), std::move(all.value)});
  }
  if (rules.decimals == Decimals::none) return;
  for (std::size_t point = 0; point < numbers.size(); ++point) {
    const Digits whole = side_by_side(numbers.first(point));
    if (whole.has_leading_zero()) return;
    const Digits places = side_by_side(numbers.subspan(point));
    const Number scale = power(10, places.text.size());
    visit({whole.text + "." + places.text, whole.value + places.value / scale});
    if (rules.decimals == Decimals::repeating) {
      visit({whole.text + ".(" + places.text + ")", whole.value + places.value / (scale - 1)});
    }
  }
}

}  // namespace numgrove
