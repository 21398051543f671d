#pragma once

#include <optional>

#include "numgrove/canon/forms.hpp"

/// Quick tests by remainders. Values that are equal have equal remainders, so these never miss
/// padding, and exact arithmetic has the last word.
namespace numgrove {

/// Whether no group of a sum's or a product's operands can come to 0 or 1.
bool surely_needs_each_operand(const FormStore& forms, FormId id);

/// The product of two residues fits a word.
inline constexpr Word residue_modulus = 2'147'483'647;

/// None if the modulus divides the denominator.
std::optional<Word> residue_of(const Number& value);

}  // namespace numgrove
