#pragma once

#include <chrono>
#include <optional>

#include "numgrove/answer/crew.hpp"
#include "numgrove/search/window.hpp"

/// Questions about all the values that the crew's hand can make.
namespace numgrove {

using Seconds = std::chrono::duration<double>;

/// Marks the targets that the hand can make, as far as that seems to take less time than `most`,
/// which is what the `open` ones would take singly. Whether the others are out of reach, or time is
/// up.
bool mark_reached_within(Seconds most, std::size_t open, Crew& crew, TargetWindow& window);

/// The value nearest to a target that is out of reach; the lower one on a tie.
std::optional<Number> nearest_value(Crew& crew, const Number& target);

}  // namespace numgrove
