#pragma once

#include <boost/container/small_vector.hpp>
#include <vector>

#include "numgrove/search/leaves.hpp"
#include "numgrove/search/search.hpp"
#include "numgrove/search/tables.hpp"

namespace numgrove {

/// Works back from a value: runs through the values of a split's smaller side, inverts the operator
/// to get the one value that the other side must have, and remembers each outcome.
template <class Value>
class Goals {
 public:
  struct Key {
    Value value;
    PartId part;
    std::uint8_t unary_room;  ///< how many unary operators may stand on top
    bool leaf_only = false;   ///< with no binary operator under them

    bool operator==(const Key&) const = default;
  };

  /// A split with an operator and the value of its known side.
  struct Merge {
    Split split;
    Op op;
    bool known_is_left;
    Value known;

    bool apply(const TableKernel& kernel, const Value& sought, Value& out) const {
      return known_is_left ? kernel.apply(known, sought, out) : kernel.apply(sought, known, out);
    }
  };

  Goals(const Rules& rules, const LegalSteps<Value>& legal, Parts& parts, Tables<Value>& tables,
        Meter& meter, std::vector<Step>& steps, std::vector<Literal>& literals)
      : rules_{rules},
        legal_{legal},
        parts_{parts},
        tables_{tables},
        meter_{meter},
        leaves_{rules, parts, literals},
        steps_{steps} {}

  void set_exhaustive(bool exhaustive) { exhaustive_ = exhaustive; }

  /// The goal of a whole operand.
  [[nodiscard]] Key operand(PartId part, const Value& value, bool leaf_only = false) const {
    return {value, part, legal_.unary_depth(), leaf_only};
  }

  GoalId find(const Key& key) {
    const auto* table = tables_.ready(key.part);
    if (table != nullptr ? !table->contains(key.value) : !is_plausible(key.part, key.value)) {
      return no_goal;
    }
    const GoalId id = intern(key);
    if (table != nullptr && key.unary_room == legal_.unary_depth() && !key.leaf_only) return id;
    if (goals_[id].state == State::unexplored) {
      const std::uint64_t before = tables_.steps_searching();
      explore(id, exhaustive_);
      // Where all ways are wanted, a table spares only the searches that fail.
      const bool avoidable = !exhaustive_ || goals_[id].steps.size() == 0;
      if (table == nullptr && avoidable && key.unary_room == 0) {
        tables_.note_missing(key.part, tables_.steps_searching() - before);
      }
    }
    return goals_[id].steps.size() == 0 ? no_goal : id;
  }

  /// A goal apart from all others, with the ways that end in this split and operators or, given
  /// none, with those that end in a leaf or a unary operator.
  GoalId find_share(const Key& key, std::optional<std::pair<Split, OpSet>> merges, bool all) {
    const std::size_t mark = found_.size();
    if (!merges) {
      if (find_leaves(key, all) && key.unary_room > 0) find_unary_steps(key, all);
    } else if (legal_.admits(key.value)) {
      Scans scans;
      if (find_merges(key.value, merges->first, merges->second, all, scans)) {
        scan(key.value, scans, all);
      }
    }
    return found_.size() == mark ? no_goal : add_apart(key, take_found(mark));
  }

  /// A goal apart from all others, reached by this one merge.
  GoalId join(const Value& value, const Merge& merge, GoalId sought) {
    const std::size_t mark = found_.size();
    note_merge(merge, sought);
    return add_apart(operand(0, value), take_found(mark));
  }

  IndexRange steps(GoalId id, bool all) {
    const State state = goals_[id].state;
    if (state == State::unexplored || (all && state == State::partly_explored)) explore(id, all);
    const IndexRange range = goals_[id].steps;
    return all ? range : IndexRange{range.begin, std::min(range.begin + 1, range.end)};
  }

  /// Calls `visit(merge, candidates)` with what the sought side must be worth beside `known`, for
  /// each side that it may stand on, until it is false.
  template <class Kernel, class Visit>
  static bool for_each_merge(const Value& value, Split split, const Value& known, Kernel kernel,
                             Visit visit) {
    if (split.known_may_be_right) {
      if (!visit({split, kernel.op, false, known}, kernel.left_for(value, known))) return false;
      if (kernel.commutes() || split.known == split.sought) return true;
    }
    return !split.known_may_be_left ||
           visit({split, kernel.op, true, known}, kernel.right_for(value, known));
  }

  /// A quick test that most values which the part cannot make fail.
  [[nodiscard]] bool is_plausible(PartId part, const Value& value) const {
    if (parts_.may_be_leaf(part)) return true;
    if constexpr (std::same_as<Value, Word>) {
      if (legal_.only_basic() && magnitude(value) > parts_.ceiling(part)) return false;
    }
    // With just + and *, no value is a fraction.
    if constexpr (!std::same_as<Value, Fraction>) {
      if (const Word floor = parts_.floor(part); floor > 0 && value < floor) return false;
    }
    return legal_.admits(value);
  }

  [[nodiscard]] const Value& value(GoalId id) const { return goals_[id].key.value; }
  [[nodiscard]] PartId part(GoalId id) const { return goals_[id].key.part; }
  [[nodiscard]] GoalId count() const { return static_cast<GoalId>(goals_.size()); }

  void clear(bool parts_too) {
    goals_.clear();
    index_.clear();
    steps_.clear();
    found_.clear();
    if (parts_too) leaves_.clear();
  }

 private:
  enum class State : std::uint8_t { unexplored, partly_explored, explored };
  struct Goal {
    [[no_unique_address]] Key key;  // so that `state` can take its padding
    State state = State::unexplored;
    IndexRange steps = {};
  };
  /// Merges whose operator has no single inverse, so that the sought side's values must be scanned.
  using Scans = boost::container::small_vector<Merge, 4>;

  GoalId intern(const Key& key) {
    meter_.spend(8);
    const std::uint64_t place =
        std::uint64_t{key.part} << 8U | std::uint64_t{key.unary_room} << 1U | key.leaf_only;
    const GoalId id = index_.find_or_add(mix(place, hash_value(key.value)), count(),
                                         [&](GoalId known) { return goals_[known].key == key; });
    if (id == count()) goals_.push_back({key});
    return id;
  }

  GoalId add_apart(const Key& key, IndexRange steps) {
    goals_.push_back({key, State::explored, steps});
    return count() - 1;
  }

  IndexRange take_found(std::size_t mark) {
    const auto begin = static_cast<std::uint32_t>(steps_.size());
    for (const Step& step : std::span{found_}.subspan(mark)) steps_.push_back(step);
    found_.resize(mark);
    return {begin, static_cast<std::uint32_t>(steps_.size())};
  }

  void explore(GoalId id, bool all) {
    const Key key = goals_[id].key;
    const std::size_t mark = found_.size();
    const bool finished = key.unary_room > 0 ? find_bare(key, all) && find_unary_steps(key, all)
                                             : find_leaves(key, all) && find_merges(key, all);
    goals_[id].steps = take_found(mark);
    goals_[id].state = finished ? State::explored : State::partly_explored;
  }

  // Each of these adds steps to `found_`. Unless `all` are wanted, it is false after the first.

  bool find_bare(const Key& key, bool all) {
    const GoalId bare = find({key.value, key.part, 0, key.leaf_only});
    if (bare == no_goal) return true;
    found_.push_back({.kind = Step::Kind::same, .left = bare});
    return all;
  }

  bool find_leaves(const Key& key, bool all) {
    if (!parts_.may_be_leaf(key.part)) return true;
    const std::size_t mark = found_.size();
    leaves_.for_each_worth(key.part, key.value, [&](std::uint32_t literal) {
      found_.push_back({.kind = Step::Kind::leaf, .left = literal});
    });
    return all || found_.size() == mark;
  }

  bool find_unary_steps(const Key& key, bool all) {
    const bool leaf_only = key.leaf_only || rules_.unary_on == UnaryOn::numbers;
    if (!legal_.admits(key.value) || (leaf_only && !parts_.may_be_leaf(key.part))) return true;
    const auto room = static_cast<std::uint8_t>(key.unary_room - 1);
    for (const Op op : legal_.unary()) {
      meter_.spend(8);
      const Candidates<Value> candidates = legal_.kernel(op).left_for(key.value, Value{});
      for (const Value& inner : std::span{candidates.values}.first(candidates.count)) {
        const GoalId goal = find({inner, key.part, room, leaf_only});
        if (goal == no_goal) continue;
        found_.push_back({Step::Kind::unary, op, inner == key.value, goal});
        if (!all) return false;
      }
    }
    return true;
  }

  bool find_merges(const Key& key, bool all) {
    if (key.leaf_only || !legal_.admits(key.value)) return true;
    Scans scans;
    for (std::uint32_t size = 1; size <= parts_.largest_known_side(key.part); ++size) {
      const IndexRange splits = parts_.splits(key.part, size);
      for (std::uint32_t i = splits.begin; i < splits.end; ++i) {
        if (!find_merges(key.value, parts_.split(i), legal_.binary(), all, scans)) return false;
      }
    }
    return scans.empty() || scan(key.value, scans, all);
  }

  /// The innermost loop of the search.
  [[gnu::always_inline]] bool find_merges(const Value& value, const Split& split, OpSet ops,
                                          bool all, Scans& scans) {
    const std::span<const Value> known = tables_.known_side(split).values();
    meter_.spend(known.size() + 2);
    auto next = known.begin();
    // The sought side may earn a table on the way.
    for (; next != known.end() && tables_.ready(split.sought) == nullptr; ++next) {
      if (!try_operators(value, split, *next, ops, all, scans)) return false;
    }
    if (next == known.end()) return true;
    const Sieve sieve = tables_.ready(split.sought)->sieve();
    const OpSet unsieved = ops - OpSet::basic();
    for (; next != known.end(); ++next) {
      const OpSet left = (promising_operators(value, *next, sieve) & ops) | unsieved;
      if (!left.empty() && !try_operators(value, split, *next, left, all, scans)) return false;
    }
    return true;
  }

  [[gnu::noinline]] bool try_operators(const Value& value, const Split& split, const Value& known,
                                       OpSet ops, bool all, Scans& scans) {
    meter_.spend(ops.size());
    const auto* table = tables_.ready(split.sought);
    const auto try_candidates = [&](const Merge& merge, const Candidates<Value>& candidates) {
      if (candidates.unlisted) [[unlikely]] {
        scans.push_back(merge);
      }
      for (const Value& sought : std::span{candidates.values}.first(candidates.count)) {
        if (table != nullptr ? !table->contains(sought) : !is_plausible(split.sought, sought)) {
          continue;
        }
        if (try_merge(merge, sought) && !all) return false;
      }
      return true;
    };
    return legal_.for_each_kernel(ops, [&](auto kernel) {
      return for_each_merge(value, split, known, kernel, try_candidates);
    });
  }

  bool scan(const Value& value, const Scans& scans, bool all) {
    for (const Merge& merge : scans) {
      const TableKernel kernel = legal_.kernel(merge.op);
      for (const Value& sought : tables_.get(merge.split.sought).values()) {
        meter_.spend(4);
        Value result{};
        if (!merge.apply(kernel, sought, result) || result != value) continue;
        if (try_merge(merge, sought) && !all) return false;
      }
    }
    return true;
  }

  [[gnu::noinline]] bool try_merge(const Merge& merge, const Value& sought) {
    const GoalId goal = find(operand(merge.split.sought, sought));
    if (goal != no_goal) note_merge(merge, goal);
    return goal != no_goal;
  }

  void note_merge(const Merge& merge, GoalId sought) {
    const GoalId known =
        intern(operand(merge.split.known, merge.known, rules_.shape == Shape::chain));
    found_.push_back({.kind = Step::Kind::binary,
                      .op = merge.op,
                      .left = merge.known_is_left ? known : sought,
                      .right = merge.known_is_left ? sought : known});
  }

  const Rules& rules_;
  const LegalSteps<Value>& legal_;
  Parts& parts_;
  Tables<Value>& tables_;
  Meter& meter_;
  Leaves<Value> leaves_;
  std::vector<Step>& steps_;
  std::vector<Goal> goals_;
  HashIndex index_;
  std::vector<Step> found_;  // a stack: the steps of each goal that is being explored
  bool exhaustive_ = false;
};

}  // namespace numgrove
