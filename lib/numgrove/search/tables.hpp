#pragma once

#include <array>
#include <memory>
#include <vector>

#include "numgrove/search/parts.hpp"
#include "numgrove/search/table_cache.hpp"
#include "numgrove/search/value_table.hpp"
#include "numgrove/support/limits.hpp"

namespace numgrove {

/// One thread's view of the value tables: builds them, and decides when one is worth building.
template <class Value>
class Tables {
 public:
  using Table = ValueTable<Value>;

  Tables(const Rules& rules, Scope scope, const LegalSteps<Value>& legal, Parts& parts,
         TableCache& cache, Meter& meter)
      : rules_{rules}, scope_{scope}, legal_{legal}, parts_{parts}, cache_{cache}, meter_{meter} {}

  /// With `leaf_only`, just the values of the part as one leaf under unary operators.
  const Table& get(PartId part, bool leaf_only = false) {
    const Table* table = ready(part, leaf_only);
    return table != nullptr ? *table : fetch(part, leaf_only);
  }
  const Table& known_side(const Split& split) {
    return get(split.known, rules_.shape == Shape::chain);
  }

  /// The table if this thread has it.
  [[nodiscard]] const Table* ready(PartId part, bool leaf_only = false) const {
    return part < views_.size() ? views_[part].tables[leaf_only ? 1 : 0] : nullptr;
  }

  /// Notes work that the part's table would have saved. Once there has been about as much of it as
  /// the table would take, the table is built, so neither choice can cost much more than the other.
  void note_missing(PartId part, std::uint64_t steps) {
    const auto missed = static_cast<double>(view(part).missed += steps);
    const double values = expected_values(parts_.size(part));
    if (missed < steps_per_value * values) return;
    constexpr double bytes_per_value = 4 * sizeof(Value);
    if (!meter_.exceeds_share(cache_.bytes() + static_cast<std::size_t>(values * bytes_per_value),
                              4)) {
      get(part);
    }
  }

  /// A guess at the size of a table of `size` numbers, from those seen so far.
  [[nodiscard]] double expected_values(std::uint32_t size) const {
    double values = 1;
    double growth = 2 + static_cast<double>(legal_.binary().size()) / 2;
    for (std::uint32_t k = 1; k <= size; ++k) {
      const Seen& seen = seen_[k];
      const double next =
          seen.tables > 0 ? std::max(seen.values / seen.tables, 1.0) : values * growth;
      growth = std::max(next / values * 1.25, 2.0);
      values = next;
    }
    return values;
  }

  /// Needed whenever the parts are cleared.
  void clear() {
    views_.clear();
    owned_.clear();
  }

 private:
  static constexpr double steps_per_value = 4;

  struct View {
    std::array<const Table*, 2> tables{};
    std::uint64_t missed = 0;
  };
  struct Seen {
    double tables = 0;
    double values = 0;
  };

  View& view(PartId part) {
    if (part >= views_.size()) views_.resize(parts_.count());
    return views_[part];
  }

  const Table& fetch(PartId part, bool leaf_only) {
    owned_.push_back(cache_.table(scope_, parts_.numbers(part), leaf_only, [&] {
      auto table = std::make_shared<const Table>(build(part, leaf_only));
      return TableCache::Built{table, table->bytes()};
    }));
    const auto* table = static_cast<const Table*>(owned_.back().get());
    view(part).tables[leaf_only ? 1 : 0] = table;
    if (!leaf_only) {
      seen_[parts_.size(part)].tables += 1;
      seen_[parts_.size(part)].values += static_cast<double>(table->values().size());
    }
    return *table;
  }

  Table build(PartId part, bool leaf_only) {
    constexpr double most_reserved = 1 << 16;
    const double expected = leaf_only ? 1 : expected_values(parts_.size(part));
    const bool has_small = std::same_as<Value, Word> && legal_.lowest_sign() >= 0 &&
                           std::ranges::min(parts_.numbers(part)) >= 0;
    Table table{static_cast<std::size_t>(std::min(expected, most_reserved)), has_small};
    parts_.for_each_leaf(part, [&](const Literal& literal) {
      if (Value value{}; try_convert(literal.value, value)) table.insert(value);
    });
    if (rules_.unary_on == UnaryOn::numbers) add_unary_results(table);
    for (std::uint32_t size = 1; !leaf_only && size <= parts_.largest_known_side(part); ++size) {
      const IndexRange splits = parts_.splits(part, size);
      for (std::uint32_t i = splits.begin; i < splits.end; ++i) add_merges(table, parts_.split(i));
    }
    if (rules_.unary_on == UnaryOn::all) add_unary_results(table);
    table.finish();
    return table;
  }

  void add_merges(Table& table, Split split) {
    const std::span<const Value> known = known_side(split).values();
    const std::span<const Value> sought = get(split.sought).values();
    legal_.for_each_kernel(legal_.binary(), [&](auto kernel) {
      const auto add = [&](const Value& left, const Value& right) {
        Value result{};
        if (kernel.apply(left, right, result) && legal_.admits(result)) table.insert(result);
      };
      for (const Value& value : known) {
        meter_.spend(2 * sought.size());
        if (split.known_may_be_right) {
          for (const Value& other : sought) add(other, value);
        }
        if (split.known_may_be_left && !(split.known_may_be_right && kernel.commutes()) &&
            !(split.known_may_be_right && known.data() == sought.data())) {
          for (const Value& other : sought) add(value, other);
        }
      }
      return true;
    });
  }

  /// Layer by layer, so that each value is taken further from its lowest stack of operators.
  void add_unary_results(Table& table) {
    if (legal_.unary_depth() == 0) return;
    std::vector<Value> layer = table.listed();
    for (int depth = 0; depth < legal_.unary_depth(); ++depth) {
      for (const Value& operand : std::exchange(layer, {})) {
        meter_.spend(8);
        for (const Op op : legal_.unary()) {
          Value result{};
          if (legal_.kernel(op).apply(operand, Value{}, result) && legal_.admits(result) &&
              !table.holds_already(result)) {
            table.insert(result);
            layer.push_back(result);
          }
        }
      }
    }
  }

  const Rules& rules_;
  Scope scope_;
  const LegalSteps<Value>& legal_;
  Parts& parts_;
  TableCache& cache_;
  Meter& meter_;
  std::vector<View> views_;  // by PartId
  std::vector<std::shared_ptr<const void>> owned_;
  std::array<Seen, limits::hand_size + 1> seen_{};
};

}  // namespace numgrove
