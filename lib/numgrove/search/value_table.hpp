#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <span>
#include <vector>

#include "numgrove/search/legal_steps.hpp"
#include "numgrove/search/sieve.hpp"
#include "numgrove/support/hash_index.hpp"

namespace numgrove {

/// The values that a part can make. It is filled, then finished, and then only read.
///
/// Most integers that a hand makes are small. Those from 0 up to `small_limit` are kept as bits,
/// and all other values in a hash table.
template <class Value>
class ValueTable {
 public:
  /// `has_small` is for words of which none will be negative.
  ValueTable(std::size_t expected, bool has_small)
      : bits_(has_small ? std::max<std::size_t>(expected / 2, 20) : 0),
        sieve_{.own_bits = 64 * bits_.size()} {
    values_.reserve(has_small ? expected / 4 : expected);
    index_.reserve(values_.capacity() / 2);
  }
  ValueTable(ValueTable&&) noexcept = default;

  void insert(const Value& value) {
    if (is_small(value)) {
      set_bit(sieve_key(value));
    } else {
      insert_large(value);
    }
  }

  /// The values so far, in no order.
  [[nodiscard]] std::vector<Value> listed() const {
    std::vector<Value> all;
    std::size_t count = values_.size();
    for (const std::uint64_t word : bits_) count += static_cast<std::size_t>(std::popcount(word));
    all.reserve(count);
    all = values_;
    for (std::size_t i = 0; i < bits_.size(); ++i) {
      for (std::uint64_t word = bits_[i]; word != 0; word &= word - 1) {
        if constexpr (std::same_as<Value, Word>) {
          all.push_back(static_cast<Word>(64 * i) + std::countr_zero(word));
        }
      }
    }
    return all;
  }

  void finish() {
    large_count_ = values_.size();
    if (!bits_.empty()) values_ = listed();
    // At 32 bits for each, one in eight of the values that try four operators gets through.
    const std::size_t shared_bits = std::bit_ceil(32 * large_count_ + 64);
    bits_.reserve(bits_.size() + shared_bits / 64);
    bits_.resize(bits_.size() + shared_bits / 64);
    sieve_.bits = bits_.data();
    sieve_.hash_shift = 64 - std::countr_zero(shared_bits);
    for (const Value& value : large_values()) set_bit(sieve_.place(sieve_key(value)));
  }

  [[nodiscard]] bool contains(const Value& value) const {
    if (sieve_.bits != nullptr && !sieve_.may_hold(sieve_key(value))) return false;
    return is_small(value) ||
           index_.contains(hash_value(value), [&](std::uint32_t i) { return values_[i] == value; });
  }
  /// `contains`, while the table is being filled.
  [[nodiscard]] bool holds_already(const Value& value) const {
    if (!is_small(value)) return contains(value);
    return (bits_[sieve_key(value) / 64] >> sieve_key(value) % 64 & 1U) != 0;
  }

  [[nodiscard]] std::span<const Value> values() const { return values_; }
  /// In no order.
  [[nodiscard]] std::span<const Value> large_values() const { return values().first(large_count_); }
  /// In rising order.
  [[nodiscard]] std::span<const Value> small_values() const {
    return values().subspan(large_count_);
  }
  [[nodiscard]] Word small_limit() const { return static_cast<Word>(sieve_.own_bits); }
  [[nodiscard]] const Sieve& sieve() const { return sieve_; }

  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + values_.capacity() * sizeof(Value) + index_.bytes() +
           bits_.capacity() * sizeof(std::uint64_t);
  }

 private:
  [[nodiscard]] bool is_small(const Value& value) const {
    if constexpr (std::same_as<Value, Word>) {
      return static_cast<std::uint64_t>(value) < sieve_.own_bits;
    }
    return false;
  }
  void set_bit(std::uint64_t at) { bits_[at / 64] |= std::uint64_t{1} << at % 64; }

  void insert_large(const Value& value) {
    const auto next = static_cast<std::uint32_t>(values_.size());
    const auto matches = [&](std::uint32_t i) { return values_[i] == value; };
    if (index_.find_or_add(hash_value(value), next, matches) == next) values_.push_back(value);
  }

  std::vector<Value> values_;  // the large ones first
  std::size_t large_count_ = 0;
  HashIndex index_;  // of the large ones
  std::vector<std::uint64_t> bits_;
  Sieve sieve_;
};

}  // namespace numgrove
