#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "numgrove/number/ratio.hpp"
#include "numgrove/support/hash.hpp"

namespace numgrove {

/// An exact rational of any size. Values that fit two words never touch the heap.
class Number {
 public:
  Number() = default;
  Number(Word value) : small_{value, 1} {  // NOLINT(google-explicit-constructor): 24 is a Number
    if (value < -max_word) [[unlikely]]
      *this = lowest_word();
  }
  // These go word by word: one wide move would have to wait for the two writes that made the value.
  explicit Number(Ratio value) : small_{value.num, value.den} {}
  Number(const Number& other) : Number{other.small_} {
    if (!is_small()) [[unlikely]]
      retain();
  }
  Number(Number&& other) noexcept : Number{other.small_} { other.small_ = {}; }
  Number& operator=(Number other) noexcept {
    std::swap(small_.num, other.small_.num);
    std::swap(small_.den, other.small_.den);
    return *this;
  }
  ~Number() {
    if (!is_small()) [[unlikely]]
      release();
  }

  /// Reads decimal digits with an optional sign and `/denominator`: `010`, `-3`, `1/2`.
  static std::optional<Number> parse(std::string_view text);

  [[nodiscard]] bool is_small() const { return small_.den != 0; }
  [[nodiscard]] Ratio small() const { return small_; }  ///< Needs `is_small()`.
  [[nodiscard]] bool is_word() const { return small_.den == 1; }
  [[nodiscard]] Word word() const { return small_.num; }  ///< Means nothing unless `is_word()`.
  [[nodiscard]] bool is_integer() const { return is_word() || (!is_small() && big_is_integer()); }
  [[nodiscard]] Number numerator() const { return is_small() ? small_.num : big_numerator(); }
  [[nodiscard]] Number denominator() const { return is_small() ? small_.den : big_denominator(); }
  /// The width of the numerator or the denominator, whichever is wider.
  [[nodiscard]] std::size_t bits() const {
    if (!is_small()) return big_bits();
    return std::bit_width(static_cast<std::uint64_t>(magnitude(small_.num) | small_.den));
  }

  /// `-3` or `1/2`.
  [[nodiscard]] std::string to_string() const;
  void append_to(std::string& out) const;

  friend int sign(const Number& value) {
    return value.is_small() ? numgrove::sign(value.small_.num) : value.big_sign();
  }
  friend std::size_t hash_value(const Number& value) {
    if (!value.is_small()) return value.big_hash();
    return mix(static_cast<std::uint64_t>(value.small_.den),
               static_cast<std::uint64_t>(value.small_.num));
  }
  [[gnu::always_inline]] friend bool operator==(const Number& a, const Number& b) {
    if (a.small_.den != b.small_.den) return false;
    return a.small_.num == b.small_.num || (!a.is_small() && compare(a, b) == 0);
  }
  [[gnu::always_inline]] friend std::strong_ordering operator<=>(const Number& a, const Number& b) {
    if (a.is_word() && b.is_word()) return a.word() <=> b.word();
    return compare(a, b) <=> 0;
  }

  Number operator-() const {
    return is_small() ? Number{Ratio{-small_.num, small_.den}} : product(*this, -1);
  }
  friend Number operator+(const Number& a, const Number& b) {
    Word out = 0;
    return a.is_word() && b.is_word() && try_add(a.word(), b.word(), out) ? from_word(out)
                                                                          : sum(a, b);
  }
  friend Number operator-(const Number& a, const Number& b) { return a + -b; }
  friend Number operator*(const Number& a, const Number& b) {
    Word out = 0;
    return a.is_word() && b.is_word() && try_multiply(a.word(), b.word(), out) ? from_word(out)
                                                                               : product(a, b);
  }
  /// The divisor is not 0.
  friend Number operator/(const Number& a, const Number& b) {
    Word out = 0;
    return a.is_word() && b.is_word() && try_divide(a.word(), b.word(), out) ? from_word(out)
                                                                             : quotient(a, b);
  }

  // These take integers. Bits are those of two's complement of unlimited width.

  /// Has the sign of `a`. The divisor is not 0.
  friend Number operator%(const Number& a, const Number& b);
  friend Number operator&(const Number& a, const Number& b);
  friend Number operator|(const Number& a, const Number& b);
  friend Number operator^(const Number& a, const Number& b);
  friend Number operator<<(const Number& a, std::size_t count);
  /// Rounds down.
  friend Number operator>>(const Number& a, std::size_t count);

 private:
  struct Big;
  friend struct BigAccess;

  static Number from_word(Word value) { return Number{Ratio{value, 1}}; }
  static Number lowest_word();
  static Number sum(const Number& a, const Number& b);
  static Number product(const Number& a, const Number& b);
  static Number quotient(const Number& a, const Number& b);
  static int compare(const Number& a, const Number& b);
  void retain() const;
  void release() const;
  [[nodiscard]] bool big_is_integer() const;
  [[nodiscard]] Number big_numerator() const;
  [[nodiscard]] Number big_denominator() const;
  [[nodiscard]] std::size_t big_bits() const;
  [[nodiscard]] int big_sign() const;
  [[nodiscard]] std::size_t big_hash() const;

  // A denominator of 0 marks the numerator as the address of a shared, immutable `Big`. A value
  // that fits a `Ratio` is always held as one.
  Ratio small_;
};

inline Number abs(const Number& value) { return sign(value) < 0 ? -value : value; }

inline bool try_add(const Number& a, const Number& b, Number& out) {
  out = a + b;
  return true;
}
inline bool try_subtract(const Number& a, const Number& b, Number& out) {
  out = a - b;
  return true;
}
inline bool try_multiply(const Number& a, const Number& b, Number& out) {
  out = a * b;
  return true;
}
inline bool try_divide(const Number& a, const Number& b, Number& out) {
  out = a / b;
  return true;
}

}  // namespace numgrove
