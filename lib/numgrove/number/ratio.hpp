#pragma once

#include "numgrove/number/word.hpp"

namespace numgrove {

/// Two words in lowest terms with a positive denominator: the small form of a `Number`.
struct Ratio {
  Word num = 0;
  Word den = 1;
};

/// `den` is positive.
constexpr Ratio lowest_terms(Word num, Word den) {
  if (den == 1) return {num, 1};
  const Word divisor = common_divisor(num, den);
  return {num / divisor, den / divisor};
}

/// `value` is not 0.
constexpr Ratio reciprocal(Ratio value) {
  return value.num < 0 ? Ratio{-value.den, -value.num} : Ratio{value.den, value.num};
}

// Common factors are cancelled first, so these fail only where the reduced result is too wide.

constexpr bool try_add(Ratio a, Ratio b, Ratio& out) {
  const Word shared = common_divisor(a.den, b.den);
  DoubleWord num = DoubleWord{a.num} * (b.den / shared) + DoubleWord{b.num} * (a.den / shared);
  const Word cancelled = shared == 1 ? 1 : common_divisor(static_cast<Word>(num % shared), shared);
  if (cancelled != 1) num /= cancelled;
  out.num = static_cast<Word>(num);
  return fits_word(num) && try_multiply(a.den / shared, b.den / cancelled, out.den);
}

constexpr bool try_multiply(Ratio a, Ratio b, Ratio& out) {
  const Ratio first = lowest_terms(a.num, b.den);
  const Ratio second = lowest_terms(b.num, a.den);
  return try_multiply(first.num, second.num, out.num) &&
         try_multiply(first.den, second.den, out.den);
}

}  // namespace numgrove
