#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

namespace numgrove {

/// A machine integer. Its lowest value is never used, so negation cannot overflow.
using Word = std::int64_t;
__extension__ using DoubleWord = __int128;

inline constexpr Word max_word = std::numeric_limits<Word>::max();

constexpr bool fits_word(DoubleWord value) { return value >= -max_word && value <= max_word; }
constexpr Word magnitude(Word value) { return value < 0 ? -value : value; }
constexpr int sign(Word value) { return static_cast<int>(value > 0) - static_cast<int>(value < 0); }

// Every value type has these four. Each is false where the type cannot hold the result.

constexpr bool try_add(Word a, Word b, Word& out) {
  return !__builtin_add_overflow(a, b, &out) && out >= -max_word;
}
constexpr bool try_subtract(Word a, Word b, Word& out) { return try_add(a, -b, out); }
constexpr bool try_multiply(Word a, Word b, Word& out) {
  return !__builtin_mul_overflow(a, b, &out) && out >= -max_word;
}
/// The divisor is not 0.
constexpr bool try_divide(Word a, Word b, Word& out) {
  if (a != 0 && magnitude(a) < magnitude(b)) return false;
  // A narrow division is faster, on some processors by far.
  if ((a | b) >> 32 == 0) {
    out = static_cast<std::uint32_t>(a) / static_cast<std::uint32_t>(b);
  } else {
    out = a / b;
  }
  return out * b == a;
}

/// The greatest common divisor of any `a` and a positive `b`.
constexpr Word common_divisor(Word a, Word b) {
  // One remainder first: the operands usually differ widely in size, which suits halving badly.
  auto x = static_cast<std::uint64_t>(magnitude(a) % b);
  auto y = static_cast<std::uint64_t>(b);
  if (x == 0) return b;
  const int twos = std::countr_zero(x | y);
  y >>= std::countr_zero(y);
  while (x != 0) {
    x >>= std::countr_zero(x);
    const std::uint64_t difference = x > y ? x - y : y - x;
    y = x < y ? x : y;
    x = difference;
  }
  return static_cast<Word>(y << twos);
}

}  // namespace numgrove
