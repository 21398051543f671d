#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "numgrove/canon/same.hpp"
#include "numgrove/expr/expr.hpp"

namespace numgrove {

/// Why two expressions are the same, or where they differ.
struct Explanation {
  struct Stage {
    Same level;
    std::array<Expr, 2> forms;
  };

  /// The strictest level at which they are the same, if there is one.
  std::optional<Same> level;
  /// Both expressions at each level, strictest first, up to `level` or the loosest that was tried.
  std::vector<Stage> stages;
  /// Without a `level`: "A equals 24, but B equals 25".
  std::string difference;
};

/// Tries the levels up to `loosest`. A step that has no value is an `InputError`.
Explanation explain(const Expr& a, const Expr& b, Same loosest = Same::human);

}  // namespace numgrove
