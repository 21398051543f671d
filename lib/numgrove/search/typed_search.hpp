#pragma once

#include "numgrove/search/dive.hpp"
#include "numgrove/search/foresight.hpp"
#include "numgrove/search/goals.hpp"
#include "numgrove/search/search.hpp"
#include "numgrove/search/window.hpp"

namespace numgrove {

/// The main search on one type of value.
template <class Value>
class TypedSearch final : public Search {
 public:
  TypedSearch(const Rules& rules, Scope scope, TableCache& cache, Meter& meter)
      : Search{rules, meter},
        rules_{rules},
        meter_{meter},
        legal_{rules, scope},
        tables_{rules, scope, legal_, parts_, cache, meter},
        goals_{rules, legal_, parts_, tables_, meter, steps_, literals_} {}

  void deal(const Hand& hand, Wanted wanted) override {
    if (std::same_as<Value, Number>) legal_.set_natural_bits(natural_bits(rules_, hand));
    whole_ = parts_.part(hand);
    goals_.deal(whole_, wanted);
  }

  void share(Leads& leads) override { goals_.share(leads); }

  GoalId find_next(std::span<const PartId>& parts, const Number& target) override {
    Value value{};
    if (!try_convert(target, value)) parts = {};
    for (auto part = parts.begin(); part != parts.end();) {
      const GoalId goal = goals_.find(goals_.operand(*part++, value));
      if (goal == no_goal) continue;
      parts = {part, parts.end()};
      return goal;
    }
    parts = {};
    return no_goal;
  }

  void look_ahead(Word first, std::uint64_t more) override {
    foresight_.explore(whole_, first, more);
  }

  std::size_t share_count(PartId part, const Number& target) override {
    if (Value value{}; !try_convert(target, value) || !goals_.is_plausible(part, value)) return 0;
    return 1 + families_.size() * split_count(part);
  }

  // Shares of one family have the most goals in common, and most of all where the known side is
  // small. So those stand at the two ends of the list, where two threads start, and the threads
  // meet among shares that have little in common.
  GoalId find_share(PartId part, const Number& target, std::size_t share, bool all) override {
    Value value{};
    try_convert(target, value);
    if (share == 0) return goals_.find_share(goals_.operand(part, value), std::nullopt, all);
    const std::size_t splits = split_count(part);
    const std::size_t family = (share - 1) / splits;
    auto index = static_cast<std::uint32_t>((share - 1) % splits);
    if (2 * family >= families_.size()) index = static_cast<std::uint32_t>(splits - 1 - index);
    std::uint32_t size = 1;
    for (; index >= parts_.splits(part, size).size(); ++size) {
      index -= parts_.splits(part, size).size();
    }
    const Split split = parts_.split(parts_.splits(part, size).begin + index);
    return goals_.find_share(goals_.operand(part, value), std::pair{split, families_[family]}, all);
  }

  GoalId dive(const Number& target, std::uint32_t width, Lane lane) override {
    Value value{};
    if (!try_convert(target, value)) return no_goal;
    return Dive<Value>{legal_, parts_, tables_, goals_}.find(whole_, value, width, lane);
  }

  IndexRange steps(GoalId goal) override { return goals_.steps(goal, true); }
  IndexRange first_step(GoalId goal) override { return goals_.steps(goal, false); }
  [[nodiscard]] Number value(GoalId goal) const override { return to_number(goals_.value(goal)); }
  [[nodiscard]] PartId part(GoalId goal) const override { return goals_.part(goal); }
  [[nodiscard]] GoalId goal_count() const override { return goals_.count(); }

  bool mark_reached(PartId part, TargetWindow& window) override {
    if (tables_.ready(part) == nullptr && !is_worth_a_table(part, window)) return false;
    const auto passing =
        part == whole_ && tables_.ready(part) == nullptr ? tables_.passing(part) : nullptr;
    const auto& table = passing ? *passing : tables_.get(part);
    if constexpr (std::same_as<Value, Word>) {
      window.mark_values(table);
    } else {
      for (const Value& value : table.values()) {
        if (const Number number = to_number(value); number.is_word()) window.mark(number.word());
      }
    }
    return true;
  }

  bool mark_merged(TargetWindow& window) override {
    if constexpr (std::same_as<Value, Word>) {
      if (!can_merge_into(whole_, window) || !is_worth_a_table(parts_.without_last(whole_), window))
        return false;
      merge_into(whole_, window);
      return true;
    }
    return false;
  }

  void approach(PartId part, const Number& target, std::optional<Number>& nearest) override {
    const auto rank = [&](const Number& value) { return std::pair{abs(value - target), value}; };
    auto best = rank(nearest.value_or(0));
    for (const Value& value : tables_.get(part).values()) {
      meter_.spend(16);
      if (auto next = rank(to_number(value)); !nearest || next < best) {
        best = std::move(next);
        nearest = best.second;
      }
    }
  }

  [[nodiscard]] std::size_t table_bytes() const override { return tables_.own_bytes(); }

  void forget(bool parts_too) override {
    goals_.clear(parts_too);
    foresight_.clear();
    if (!parts_too) return;
    tables_.clear();
    parts_.clear();
  }

 private:
  /// The binary operators: those of sums first, each other one alone, and those of products last.
  static std::vector<OpSet> families_of(OpSet binary) {
    std::vector<OpSet> families{binary & basic_families(true, false)};
    for (const Op op : binary - OpSet::basic()) families.push_back({op});
    families.push_back(binary & basic_families(false, true));
    std::erase(families, OpSet{});
    return families;
  }

  std::size_t split_count(PartId part) {
    std::size_t count = 0;
    for (std::uint32_t size = 1; size <= parts_.largest_known_side(part); ++size) {
      count += parts_.splits(part, size).size();
    }
    return count;
  }

  /// Working back from one target costs about as much as the table of two numbers fewer.
  bool is_worth_a_table(PartId part, const TargetWindow& window) {
    if (parts_.size(part) <= 2) return true;
    const double values = tables_.expect(part).values;
    // Tables this small are soon built, and the hands of a deck share them.
    constexpr double few_values = 50'000;
    const auto targets = static_cast<double>(window.missing());
    return (values < few_values && window.last() - window.first() >= 64) ||
           targets * tables_.expect(parts_.without_last(parts_.without_last(part))).values >
               4 * values;
  }

  [[nodiscard]] bool can_merge_into(PartId part, const TargetWindow& window) const {
    // Otherwise some parts of the hand are not a side of any of its splits.
    const bool splits_cover_parts = rules_.order == Order::any && rules_.shape == Shape::any;
    return (rules_.use == Use::all || splits_cover_parts) && legal_.only_basic() &&
           legal_.lowest_sign() >= 0 && !parts_.may_be_leaf(part) && window.first() > 0 &&
           parts_.ceiling(part) < TargetWindow::far && legal_.admits(window.last()) &&
           std::ranges::min(parts_.numbers(part)) >= 0;
  }

  void merge_into(PartId hand, TargetWindow& window) {
    boost::container::small_vector<TargetWindow::Operands, 32> operands;
    parts_.for_each_split(hand, [&](Split split) {
      const auto& known = tables_.known_side(split);
      const auto& sought = tables_.get(split.sought);
      meter_.spend(known.size() * (1 + sought.size() / 8));
      operands.push_back({&known, &sought, split.known_may_be_left, split.known_may_be_right});
      if (rules_.use == Use::all) return;
      window.mark_values(known);
      window.mark_values(sought);
    });
    window.mark_merges(legal_.binary(), {operands.data(), operands.size()});
  }

  const Rules& rules_;
  Meter& meter_;
  LegalSteps<Value> legal_;
  Tables<Value> tables_;
  Goals<Value> goals_;
  Foresight<Value> foresight_{rules_, legal_, parts_, tables_, goals_, meter_};
  std::vector<OpSet> families_ = families_of(legal_.binary());
};

}  // namespace numgrove
