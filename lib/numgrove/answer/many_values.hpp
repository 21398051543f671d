#pragma once

#include <optional>

#include "numgrove/answer/crew.hpp"
#include "numgrove/search/window.hpp"

/// Questions about all the values that the crew's hand can make.
namespace numgrove {

/// Marks the targets that the hand can make, as far as that is quicker than asking about each.
/// Whether it got through, so that the others are out of reach.
bool mark_reached(Crew& crew, TargetWindow& window);

/// The value nearest to a target that is out of reach; the lower one on a tie.
std::optional<Number> nearest_value(Crew& crew, const Number& target);

}  // namespace numgrove
