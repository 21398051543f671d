#pragma once

#include <span>

#include "numgrove/study/results.hpp"

namespace numgrove {

/// Solves the puzzle with each solver, and matches the solutions by their class at `same`.
Comparison compare(std::span<Solver> solvers, const Hand& hand, const Number& target, Same same);

/// Whether every configuration has it.
bool is_shared(const Comparison::Entry& entry);

/// Whether one configuration is known to solve the puzzle and another not to.
bool solvability_differs(const Comparison& comparison);

/// The operators that are in every one of the sets. None where there is no solution.
OpSet indispensable(const Needs& needs);

}  // namespace numgrove
