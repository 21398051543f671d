#include "numgrove/answer/many_values.hpp"

#include <algorithm>
#include <vector>

#include "numgrove/answer/rounds.hpp"

namespace numgrove {

namespace {

constexpr Request yes_or_no{Show::solvable};

/// Gets more workers ready if the census is long enough to repay it. The crew has begun a search.
void call_in_for_census(Crew& crew) {
  constexpr double many_values = 200'000;
  if (crew.threads() == 1) return;
  crew.run_alone([&](Worker& worker) {
    if (worker.search().expected_values() > many_values) crew.call_in_all();
  });
}

bool can_make(Crew& crew, const Number& target) {
  return crew.has_time_left() &&
         search_rounds(crew, target, make_plan(crew.rules(), crew.hand(), target, yes_or_no),
                       yes_or_no);
}

}  // namespace

bool mark_reached_within(Seconds most, std::size_t open, Crew& crew, TargetWindow& window) {
  constexpr Seconds step = std::chrono::nanoseconds{4};
  // The plan for this target serves for all of them.
  const Word hardest = window.first() > 0 ? window.last() : window.first();
  crew.begin(make_plan(crew.rules(), crew.hand(), hardest, yes_or_no), yes_or_no);
  bool is_in_reach = false;
  crew.run_alone([&](Worker& worker) {
    is_in_reach = worker.search().cost_of_marking(window) <= most / step;
    if (!is_in_reach)
      worker.search().mark_small_parts(window, open, most / step / static_cast<double>(open));
  });
  if (!is_in_reach || crew.stop() != Stop::finished) return crew.stop() != Stop::finished;
  call_in_for_census(crew);
  const std::size_t lanes = crew.workers().size();
  std::vector<TargetWindow> others(lanes - 1, window);
  const auto mark = [&](Worker& worker, std::size_t index) {
    worker.search().mark_reached(index == 0 ? window : others[index - 1], {index, lanes});
  };
  crew.run(std::cref(mark));
  for (const TargetWindow& other : others) window |= other;
  return true;
}

std::optional<Number> nearest_value(Crew& crew, const Number& target) {
  const Plan plan = make_plan(crew.rules(), crew.hand(), 0, yes_or_no);
  // Among integers, asking about the neighbours is cheaper than listing all values, and the more so
  // the larger the hand.
  if (plan.scope.type == ValueType::word && target.is_integer()) {
    const Word furthest = Word{1} << std::clamp<std::size_t>(2 * crew.hand().size(), 12, 26) >> 9;
    for (Word distance = 1; distance <= furthest; ++distance) {
      for (const Number& neighbour : {target - distance, target + distance}) {
        if (can_make(crew, neighbour)) return neighbour;
        if (crew.stop() != Stop::finished) return std::nullopt;
      }
    }
  }
  crew.begin(plan, yes_or_no);
  call_in_for_census(crew);
  std::vector<std::optional<Number>> nearest(crew.workers().size());
  crew.run([&](Worker& worker, std::size_t index) {
    nearest[index] = worker.search().nearest(target, {index, nearest.size()});
  });
  std::erase(nearest, std::nullopt);
  if (nearest.empty() || crew.stop() != Stop::finished) return std::nullopt;
  return std::ranges::min(nearest, {}, [&](const std::optional<Number>& value) {
    return std::pair{abs(*value - target), *value};
  });
}

}  // namespace numgrove
