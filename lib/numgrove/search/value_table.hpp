#pragma once

#include <algorithm>
#include <boost/unordered/unordered_flat_set.hpp>
#include <span>
#include <vector>

#include "numgrove/search/legal_steps.hpp"

namespace numgrove {

struct ValueHash {
  using is_avalanching = void;
  template <class Value>
  std::size_t operator()(const Value& value) const {
    return hash_value(value);
  }
};

/// The values that a part can make. It is filled, then finished, and then only read.
template <class Value>
class ValueTable {
 public:
  explicit ValueTable(std::size_t expected) {
    members_.reserve(expected);
    values_.reserve(expected);
  }

  void insert(const Value& value) {
    if (members_.insert(value).second) values_.push_back(value);
  }
  void finish() {}

  [[nodiscard]] bool contains(const Value& value) const { return members_.contains(value); }
  /// In the order of insertion.
  [[nodiscard]] std::span<const Value> values() const { return values_; }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) + (values_.capacity() + members_.bucket_count()) * sizeof(Value);
  }

 private:
  std::vector<Value> values_;
  boost::unordered_flat_set<Value, ValueHash> members_;
};

/// Most integers that a hand makes are small, so those are kept as bits.
template <>
class ValueTable<Word> {
 public:
  explicit ValueTable(std::size_t expected) : bits_(std::max<std::size_t>(expected / 2, 32)) {
    values_.reserve(expected);
  }

  void insert(Word value) {
    if (has_bit(value)) {
      if (contains(value)) return;
      bits_[static_cast<std::size_t>(value / 64)] |= std::uint64_t{1} << (value % 64);
    } else if (!others_.insert(value).second) {
      return;
    }
    values_.push_back(value);
  }
  void finish() { std::ranges::sort(values_); }

  [[nodiscard]] bool contains(Word value) const {
    if (!has_bit(value)) return others_.contains(value);
    return (bits_[static_cast<std::size_t>(value) / 64] >> (value & 63) & 1U) != 0;
  }
  /// In the order of insertion until `finish`, and then rising.
  [[nodiscard]] std::span<const Word> values() const { return values_; }
  /// Bit i tells whether i is in the table, as far as the bits go.
  [[nodiscard]] std::span<const std::uint64_t> bits() const { return bits_; }
  [[nodiscard]] std::size_t bytes() const {
    return sizeof(*this) +
           (values_.capacity() + others_.bucket_count() + bits_.size()) * sizeof(Word);
  }

 private:
  [[nodiscard]] bool has_bit(Word value) const {
    return static_cast<std::uint64_t>(value) / 64 < bits_.size();
  }

  std::vector<Word> values_;
  std::vector<std::uint64_t> bits_;
  boost::unordered_flat_set<Word, ValueHash> others_;
};

}  // namespace numgrove
