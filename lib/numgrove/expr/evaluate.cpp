#include "numgrove/expr/evaluate.hpp"

namespace numgrove {

std::optional<FailedStep> evaluate(const Expr& expr, std::vector<Number>& values) {
  values.clear();
  for (NodeId id = 0; id < expr.size(); ++id) {
    Number value;
    Fault fault = Fault::none;
    if (const auto* binary = expr.as<Binary>(id)) {
      fault = apply(binary->op, values[binary->left], values[binary->right], value);
    } else if (const auto* unary = expr.as<Unary>(id)) {
      fault = apply(unary->op, values[unary->operand], {}, value);
    } else {
      value = expr.literal(*expr.as<Leaf>(id)).value;
    }
    if (fault != Fault::none) return FailedStep{id, fault};
    values.push_back(std::move(value));
  }
  return std::nullopt;
}

}  // namespace numgrove
