#include "numgrove/search/leads.hpp"

#include <array>
#include <boost/unordered/unordered_flat_map.hpp>
#include <mutex>

namespace numgrove {

struct Leads::Shards {
  struct KeyHash {
    using is_avalanching = void;
    std::size_t operator()(const Key& key) const {
      return mix(std::uint64_t{key.slot.index()} << 32U | key.numbers, hash_value(key.value));
    }
  };
  struct alignas(64) Shard {
    std::mutex mutex;
    boost::unordered_flat_map<Key, Splits, KeyHash> known;
  };

  /// By the part alone, since a thread comes to one part many times in a row.
  Shard& of(const Key& key) { return all[mix(0, key.numbers) % all.size()]; }

  std::array<Shard, 64> all;
};

Leads::Leads() : shards_{std::make_unique<Shards>()} {}
Leads::~Leads() = default;

std::optional<std::span<const std::uint32_t>> Leads::find(const Key& key) const {
  Shards::Shard& shard = shards_->of(key);
  const std::scoped_lock lock{shard.mutex};
  const auto found = shard.known.find(key);
  if (found == shard.known.end()) return std::nullopt;
  return found->second;
}

void Leads::add(Key key, Splits fruitful) {
  Shards::Shard& shard = shards_->of(key);
  const std::scoped_lock lock{shard.mutex};
  shard.known.emplace(std::move(key), std::move(fruitful));
}

}  // namespace numgrove
