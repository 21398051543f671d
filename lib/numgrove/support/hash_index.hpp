#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace numgrove {

/// Finds items that live in the caller's array, by their hash.
///
/// Unlike a hash set it needs no key object, never reads an item in order to grow, and is emptied
/// in time that follows its size, not the largest size that it ever had.
class HashIndex {
 public:
  /// The item for which `matches(item)` holds. If there is none, `next` becomes that item.
  template <class Matches>
  std::uint32_t find_or_add(std::uint64_t hash, std::uint32_t next, Matches matches) {
    if (2 * size_ >= slots_.size()) grow();
    const auto tag = static_cast<std::uint32_t>(hash);
    const std::size_t mask = slots_.size() - 1;
    for (std::size_t at = tag & mask;; at = (at + 1) & mask) {
      Slot& slot = slots_[at];
      if (slot.item_plus_one == 0) {
        slot = {tag, next + 1};
        ++size_;
        return next;
      }
      if (slot.tag == tag && matches(slot.item_plus_one - 1)) return slot.item_plus_one - 1;
    }
  }

  void clear() {
    if (size_ == 0) return;
    slots_.assign(slots_.size() > 16 * size_ ? least_slots : slots_.size(), Slot{});
    size_ = 0;
  }

 private:
  struct Slot {
    std::uint32_t tag = 0;
    std::uint32_t item_plus_one = 0;
  };
  static constexpr std::size_t least_slots = 64;

  void grow() {
    std::vector<Slot> larger(std::max(least_slots, 2 * slots_.size()));
    const std::size_t mask = larger.size() - 1;
    for (const Slot& slot : slots_) {
      if (slot.item_plus_one == 0) continue;
      std::size_t at = slot.tag & mask;
      while (larger[at].item_plus_one != 0) at = (at + 1) & mask;
      larger[at] = slot;
    }
    slots_ = std::move(larger);
  }

  std::vector<Slot> slots_;
  std::size_t size_ = 0;
};

}  // namespace numgrove
