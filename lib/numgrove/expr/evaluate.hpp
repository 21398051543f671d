#pragma once

#include <optional>
#include <vector>

#include "numgrove/expr/expr.hpp"
#include "numgrove/support/limits.hpp"

namespace numgrove {

/// One step, exactly. A result wider than `limits::value_bits` is `Fault::too_large`.
inline Fault apply(Op op, const Number& left, const Number& right, Number& out) {
  const Fault fault = describe(op).apply(left, right, limits::value_bits, out);
  return fault == Fault::none && !out.is_small() && out.bits() > limits::value_bits
             ? Fault::too_large
             : fault;
}

struct FailedStep {
  NodeId node;
  Fault fault;
};

/// Replaces `values` with the value of each node, up to the first step that has none. A node that
/// holds a name gets 0.
std::optional<FailedStep> evaluate(const Expr& expr, std::vector<Number>& values);

}  // namespace numgrove
