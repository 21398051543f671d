#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "numgrove/number/number.hpp"

namespace numgrove {

/// What the threads of one search tell each other: which of a part's splits have a way to a value.
/// A thread that comes to the same goal later tries only those.
class Leads {
 public:
  /// A bit for each split, by its position modulo 64.
  using Splits = std::uint64_t;
  static constexpr Splits all_splits = ~Splits{0};
  static constexpr Splits bit(std::uint32_t position) { return Splits{1} << position % 64; }

  /// Some of the hand's numbers, as a bit for each position, and a value.
  struct Key {
    std::uint32_t numbers;
    Number value;

    bool operator==(const Key&) const = default;
  };

  Leads();
  Leads(const Leads&) = delete;
  Leads& operator=(const Leads&) = delete;
  ~Leads();

  [[nodiscard]] std::optional<Splits> find(const Key& key) const;
  void add(Key key, Splits fruitful);

 private:
  struct Shards;
  std::unique_ptr<Shards> shards_;
};

}  // namespace numgrove
