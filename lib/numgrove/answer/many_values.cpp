#include "numgrove/answer/many_values.hpp"

#include <algorithm>

#include "numgrove/answer/rounds.hpp"

namespace numgrove {

namespace {

constexpr Request yes_or_no{Show::solvable};

/// Calls `visit(search, part)` for each part that a solution may use, smallest first, until it is
/// false. Whether it never was, and no limit was met. The crew has begun a search.
template <class Visit>
bool for_each_usable_part(Crew& crew, Visit visit) {
  bool finished = false;
  crew.run_alone([&](Worker& worker) {
    for (std::size_t size = fewest_numbers(crew); size <= crew.hand().size(); ++size) {
      for (const PartId part : worker.search().parts_of_size(size)) {
        if (!visit(worker.search(), part)) return;
      }
    }
    finished = true;
  });
  return finished;
}

bool can_make(Crew& crew, const Number& target) {
  return search_rounds(crew, target, make_plan(crew.rules(), crew.hand(), target, yes_or_no),
                       yes_or_no);
}

}  // namespace

bool mark_reached(Crew& crew, TargetWindow& window) {
  // The plan for this target serves for all of them.
  const Word hardest = window.first() > 0 ? window.last() : window.first();
  const Plan plan = make_plan(crew.rules(), crew.hand(), hardest, yes_or_no);
  crew.begin(plan, yes_or_no);
  bool merged = false;
  crew.run_alone([&](Worker& worker) { merged = worker.search().mark_merged(window); });
  if (merged || crew.stop() != Stop::finished) return merged;
  return for_each_usable_part(
      crew, [&](Search& search, PartId part) { return search.mark_reached(part, window); });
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
  std::optional<Number> nearest;
  crew.begin(plan, yes_or_no);
  const bool finished = for_each_usable_part(crew, [&](Search& search, PartId part) {
    search.approach(part, target, nearest);
    return true;
  });
  return finished ? nearest : std::nullopt;
}

}  // namespace numgrove
