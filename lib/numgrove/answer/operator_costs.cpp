#include "numgrove/answer/operator_costs.hpp"

#include <algorithm>

namespace numgrove {

namespace {
constexpr OperatorCosts::Cost not_worked_out = OperatorCosts::impossible + 1;
constexpr OperatorCosts::Cost per_operator = 1U << 16U;
}  // namespace

OperatorCosts::Cost OperatorCosts::of_goal(Search& search, GoalId goal) {
  if (goal >= costs_.size()) costs_.resize(search.goal_count(), not_worked_out);
  if (costs_[goal] == not_worked_out) {
    Cost lowest = impossible;
    const IndexRange steps = search.steps(goal);
    for (std::uint32_t i = steps.begin; i < steps.end && lowest > 0; ++i) {
      lowest = std::min(lowest, of_step(search, search.step(i)));
    }
    costs_[goal] = lowest;
  }
  return costs_[goal];
}

OperatorCosts::Cost OperatorCosts::of_step(Search& search, const Step& step) {
  if (step.kind == Step::Kind::leaf) return 0;
  if (step.kind == Step::Kind::same) return of_goal(search, step.left);
  if (!allowed_.contains(step.op) || step.idle) return impossible;
  Cost cost =
      per_operator + (OpSet::basic().contains(step.op) ? 0 : 1) + of_goal(search, step.left);
  if (step.kind == Step::Kind::binary && cost < impossible) cost += of_goal(search, step.right);
  return std::min(cost, impossible);
}

}  // namespace numgrove
