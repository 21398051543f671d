#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "numgrove/number/number.hpp"

namespace numgrove {

/// Why a step has no value.
enum class Fault : std::uint8_t {
  none,
  division_by_zero,
  needs_integers,
  negative_count,      ///< of a shift
  negative_factorial,  ///< also a double factorial
  not_rational,        ///< a root or a power
  too_large,
};

/// The values that a step's unknown operand may have, given its result and its other operand.
template <class Value>
struct Candidates {
  std::array<Value, 2> values{};
  std::uint8_t count = 0;
  bool unlisted = false;  ///< Too many to list: every value must be tried.

  static Candidates none() { return {}; }
  static Candidates one(Value value) { return {{std::move(value), {}}, 1}; }
  static Candidates any_if(bool possible) { return {{}, 0, possible}; }
};

/// The four basic operators and their inverses, for each type that the search holds values in.
namespace arithmetic {

struct Add {
  template <class Value>
  [[gnu::always_inline]] static bool apply(const Value& left, const Value& right, Value& out) {
    return try_add(left, right, out);
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> left_for(const Value& result,
                                                           const Value& right) {
    Candidates<Value> found;
    found.count = try_subtract(result, right, found.values[0]);
    return found;
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> right_for(const Value& result,
                                                            const Value& left) {
    return left_for(result, left);
  }
};

struct Subtract {
  template <class Value>
  [[gnu::always_inline]] static bool apply(const Value& left, const Value& right, Value& out) {
    return try_subtract(left, right, out);
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> left_for(const Value& result,
                                                           const Value& right) {
    Candidates<Value> found;
    found.count = try_add(result, right, found.values[0]);
    return found;
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> right_for(const Value& result,
                                                            const Value& left) {
    return Add::left_for(left, result);
  }
};

struct Multiply {
  template <class Value>
  [[gnu::always_inline]] static bool apply(const Value& left, const Value& right, Value& out) {
    return try_multiply(left, right, out);
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> left_for(const Value& result,
                                                           const Value& right) {
    if (sign(right) == 0) return Candidates<Value>::any_if(sign(result) == 0);
    Candidates<Value> found;
    found.count = try_divide(result, right, found.values[0]);
    return found;
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> right_for(const Value& result,
                                                            const Value& left) {
    return left_for(result, left);
  }
};

struct Divide {
  template <class Value>
  [[gnu::always_inline]] static bool apply(const Value& left, const Value& right, Value& out) {
    return sign(right) != 0 && try_divide(left, right, out);
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> left_for(const Value& result,
                                                           const Value& right) {
    Candidates<Value> found;
    found.count = sign(right) != 0 && try_multiply(result, right, found.values[0]);
    return found;
  }
  template <class Value>
  [[gnu::always_inline]] static Candidates<Value> right_for(const Value& result,
                                                            const Value& left) {
    if (sign(left) == 0) return Candidates<Value>::any_if(sign(result) == 0);
    return Multiply::left_for(left, result);
  }
};

}  // namespace arithmetic
}  // namespace numgrove
