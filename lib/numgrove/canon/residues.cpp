#include "numgrove/canon/residues.hpp"

#include <array>
#include <cstdint>

namespace numgrove {

// Modulo 2**64, with no division.
bool surely_needs_each_operand(const FormStore& forms, FormId id) {
  constexpr std::size_t most_operands = 6;
  const Form& form = forms[id];
  if (!has_inverses(form.kind) || form.named || form.operand_count > most_operands) return false;
  struct Residue {
    std::uint64_t num;
    std::uint64_t den;
  };
  const bool is_sum = form.kind == FormKind::sum;
  std::array<Residue, 1U << most_operands> groups;  // NOLINT(*-member-init): filled as it goes
  groups[0] = {is_sum ? 0U : 1U, 1};
  std::size_t count = 1;
  const std::size_t whole = (std::size_t{1} << form.operand_count) - 1;
  for (const Ref operand : forms.operands(id)) {
    const Number& value = forms[operand.form()].value;
    if (!value.is_small() || value == 0) return false;
    Residue own{static_cast<std::uint64_t>(value.small().num),
                static_cast<std::uint64_t>(value.small().den)};
    if (operand.inverse()) own = is_sum ? Residue{-own.num, own.den} : Residue{own.den, own.num};
    for (std::size_t i = 0; i < count && count + i < whole; ++i) {
      const auto [num, den] = groups[i];
      const Residue joined{is_sum ? num * own.den + own.num * den : num * own.num, den * own.den};
      if (joined.num == (is_sum ? 0 : joined.den)) return false;
      groups[count + i] = joined;
    }
    count *= 2;
  }
  return true;
}

std::optional<Word> residue_of(const Number& value) {
  Word result = (value.numerator() % residue_modulus).word();
  Word base = (value.denominator() % residue_modulus).word();
  if (base == 0) return std::nullopt;
  // By Fermat's little theorem, this power is the denominator's inverse.
  for (Word exponent = residue_modulus - 2; exponent > 0 && base != 1; exponent /= 2) {
    if (exponent % 2 == 1) result = result * base % residue_modulus;
    base = base * base % residue_modulus;
  }
  return result;
}

}  // namespace numgrove
