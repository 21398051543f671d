#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "numgrove/number/number.hpp"
#include "numgrove/search/slots.hpp"

namespace numgrove {

/// What the threads of one search tell each other: which of a part's splits have a way to a value.
/// A thread that comes to the same goal later tries only those.
class Leads {
 public:
  /// Their positions among those of the part, in order.
  using Splits = std::vector<std::uint32_t>;

  /// Some of the hand's numbers, as a bit for each position, in a slot and with a value.
  struct Key {
    std::uint32_t numbers;
    Slot slot;
    Number value;

    bool operator==(const Key&) const = default;
  };

  Leads();
  Leads(const Leads&) = delete;
  Leads& operator=(const Leads&) = delete;
  ~Leads();

  /// Valid as long as the leads are.
  [[nodiscard]] std::optional<std::span<const std::uint32_t>> find(const Key& key) const;
  void add(Key key, Splits fruitful);

 private:
  struct Shards;
  std::unique_ptr<Shards> shards_;
};

}  // namespace numgrove
