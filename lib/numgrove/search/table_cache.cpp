#include "numgrove/search/table_cache.hpp"

#include <algorithm>
#include <boost/container/small_vector.hpp>
#include <mutex>
#include <vector>

#include "numgrove/support/hash_index.hpp"

namespace numgrove {

struct TableCache::Entries {
  struct Entry {
    Scope scope;
    Slot slot;
    boost::container::small_vector<Number, 6> numbers;
    std::mutex building;
    std::shared_ptr<const void> table;
    std::atomic<std::uint64_t> missed = 0;
  };

  std::shared_ptr<Entry> find(const Key& key) {
    std::uint64_t hash = mix(key.slot.index(), static_cast<std::uint64_t>(key.scope.ceiling));
    for (const Number& number : key.numbers) hash = mix(hash, hash_value(number));
    // Made before the index learns of it, since running out of memory must leave the two in step.
    auto fresh = std::make_shared<Entry>();
    fresh->scope = key.scope;
    fresh->slot = key.slot;
    fresh->numbers.assign(key.numbers.begin(), key.numbers.end());
    const std::lock_guard lock{mutex};
    if (all.size() == all.capacity()) all.reserve(2 * all.size() + 64);
    const auto next = static_cast<std::uint32_t>(all.size());
    const std::uint32_t at = index.find_or_add(hash, next, [&](std::uint32_t known) {
      const Entry& entry = *all[known];
      return entry.scope == key.scope && entry.slot == key.slot && entry.numbers == fresh->numbers;
    });
    if (at == next) all.push_back(std::move(fresh));
    return all[at];
  }

  std::mutex mutex;
  std::vector<std::shared_ptr<Entry>> all;
  HashIndex index;
};

TableCache::TableCache() : entries_{std::make_unique<Entries>()} {}
TableCache::~TableCache() = default;

std::shared_ptr<const void> TableCache::table(const Key& key, Wait wait,
                                              const std::function<Built()>& build) {
  const auto entry = entries_->find(key);
  // A table is built only from tables of fewer numbers, so these locks cannot form a cycle.
  std::unique_lock lock{entry->building, std::try_to_lock};
  if (!lock && wait == Wait::no) return nullptr;
  if (!lock) lock.lock();
  if (!entry->table) {
    Built built = build();
    entry->table = std::move(built.table);
    bytes_ += built.bytes + sizeof(*entry);
    entry->missed = UINT64_MAX / 2;
  }
  return entry->table;
}

std::uint64_t TableCache::note_missing(const Key& key, std::uint64_t steps) {
  const auto entry = entries_->find(key);
  const std::uint64_t before = entry->missed.fetch_add(steps, std::memory_order_relaxed);
  if (before == 0) bytes_ += sizeof(*entry);
  return before + steps;
}

void TableCache::clear() {
  const std::lock_guard lock{entries_->mutex};
  entries_->all = {};
  entries_->index = {};
  bytes_ = 0;
  ++generation_;
}

}  // namespace numgrove
