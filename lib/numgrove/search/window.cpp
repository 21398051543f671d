#include "numgrove/search/window.hpp"

#include <algorithm>
#include <bit>

#include "numgrove/support/wide.hpp"

namespace numgrove {

namespace {

/// Calls `visit` with the table's values from `low` to `high`.
template <class Visit>
void for_each_between(const ValueTable<Word>& table, Word low, Word high, Visit visit) {
  const Word from = std::max<Word>(low, 0);
  if (const Word to = std::min(high, table.small_limit() - 1); from <= to) {
    for_each_bit(table.sieve().bits, static_cast<std::uint64_t>(from),
                 static_cast<std::uint64_t>(to), visit);
  }
  if (low >= 0 && high < table.small_limit()) return;
  for (const Word value : table.large_values()) {
    if (value >= low && value <= high) visit(value);
  }
}

Word capped_product(Word a, Word b) {
  Word product = 0;
  return try_multiply(a, b, product) ? product : max_word;
}

}  // namespace

std::size_t TargetWindow::missing() const { return position(last_) + 1 - count_bits(bits_); }

void TargetWindow::mark_shifted(const ValueTable<Word>& table, Word shift) {
  const Word low = first_ - shift;
  const Word high = last_ - shift;
  if (high < 0 && table.small_limit() > 0) return;
  // The bits are read a word at a time, which may go past `high`.
  if (high + 128 > table.small_limit() || 4 * table.size() < bits_.size() ||
      table.small_limit() == 0) {
    return for_each_between(table, low, high, [&](Word value) { set(value + shift); });
  }
  const std::uint64_t* source = table.sieve().bits;
  const Word first_word = low >> 6;  // rounded down
  const auto offset = static_cast<unsigned>(low & 63);
  const auto words = static_cast<Word>(bits_.size());
  if (first_word < 0)
    bits_[static_cast<std::size_t>(-first_word - 1)] |= source[0] << 1U << (63 - offset);
  std::uint64_t* const own = bits_.data();
  for (Word i = std::max<Word>(-first_word, 0); i < words; ++i) {
    own[i] |= source[first_word + i] >> offset | source[first_word + i + 1] << 1U << (63 - offset);
  }
  bits_.back() &= ~std::uint64_t{0} >> (63 - position(last_) % 64);
}

NUMGROVE_ALSO_WIDE void TargetWindow::mark_merges(Op op, const ValueTable<Word>& known,
                                                  bool known_is_left,
                                                  const ValueTable<Word>& sought) {
  if (op == Op::div && !known_is_left && 2 * missing() < sought.size()) {
    return mark_missing_quotients(sought, known);
  }
  for (const Word operand : known.values()) {
    if (op == Op::add) {
      mark_shifted(sought, operand);
    } else if (op == Op::sub && !known_is_left) {
      mark_shifted(sought, -operand);
    } else if (operand == 0 ||
               (op == Op::mul ? operand > last_ : known_is_left && operand < first_)) {
      continue;
    } else if (op == Op::sub) {
      for_each_between(sought, std::max<Word>(operand - last_, 0), operand - first_,
                       [&](Word value) { set(operand - value); });
    } else if (op == Op::mul) {
      for_each_between(sought, (first_ - 1) / operand + 1, last_ / operand,
                       [&](Word value) { set(operand * value); });
    } else if (known_is_left) {
      for_each_between(sought, (operand - 1) / last_ + 1, operand / first_, [&](Word value) {
        if (operand % value == 0) set(operand / value);
      });
    } else {
      for_each_between(sought, capped_product(first_, operand), capped_product(last_, operand),
                       [&](Word value) {
                         if (value % operand == 0) mark(value / operand);
                       });
    }
  }
}

void TargetWindow::mark_missing_quotients(const ValueTable<Word>& dividends,
                                          const ValueTable<Word>& divisors) {
  for (std::size_t i = 0; i < bits_.size(); ++i) {
    for (std::uint64_t clear = ~bits_[i]; clear != 0; clear &= clear - 1) {
      const Word target = first_ + static_cast<Word>(64 * i) + std::countr_zero(clear);
      if (target > last_) return;
      for (const Word divisor : divisors.values()) {
        Word dividend = 0;
        if (try_multiply(target, divisor, dividend) && dividends.contains(dividend) &&
            divisor != 0) {
          set(target);
        }
      }
    }
  }
}

}  // namespace numgrove
