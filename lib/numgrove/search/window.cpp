#include "numgrove/search/window.hpp"

#include <algorithm>
#include <bit>

namespace numgrove {

namespace {

/// Calls `visit` with the table's values from `low` to `high`.
template <class Visit>
void for_each_between(const ValueTable<Word>& table, DoubleWord low, DoubleWord high, Visit visit) {
  const std::span<const Word> values = table.values();
  if (values.empty() || low > values.back() || high < values.front()) return;
  const auto from = static_cast<Word>(std::max<DoubleWord>(low, values.front()));
  const auto to = static_cast<Word>(std::min<DoubleWord>(high, values.back()));
  for (auto at = std::ranges::lower_bound(values, from); at != values.end() && *at <= to; ++at) {
    visit(*at);
  }
}

}  // namespace

std::size_t TargetWindow::missing() const {
  std::size_t count = position(last_) + 1;
  for (const std::uint64_t word : bits_) count -= static_cast<std::size_t>(std::popcount(word));
  return count;
}

void TargetWindow::mark_shifted(const ValueTable<Word>& table, Word shift) {
  const DoubleWord low = DoubleWord{first_} - shift;
  const DoubleWord high = DoubleWord{last_} - shift;
  for_each_between(table, low, high, [&](Word value) { set(value + shift); });
}

void TargetWindow::mark_merges(Op op, Word known, bool known_is_left,
                               const ValueTable<Word>& table) {
  if (op == Op::add) return mark_shifted(table, known);
  if (op == Op::sub && !known_is_left) return mark_shifted(table, -known);
  if (known == 0) return;
  if (op == Op::sub) {
    for_each_between(table, known - last_, known - first_, [&](Word value) { set(known - value); });
  } else if (op == Op::mul) {
    for_each_between(table, (first_ - 1) / known + 1, last_ / known,
                     [&](Word value) { set(known * value); });
  } else if (known_is_left) {
    for_each_between(table, (known - 1) / last_ + 1, known / first_, [&](Word value) {
      if (known % value == 0) set(known / value);
    });
  } else {
    for_each_between(table, DoubleWord{first_} * known, DoubleWord{last_} * known, [&](Word value) {
      if (value % known == 0) set(value / known);
    });
  }
}

}  // namespace numgrove
