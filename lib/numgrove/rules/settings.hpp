#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "numgrove/rules/rules.hpp"
#include "numgrove/syntax/parse.hpp"

namespace numgrove {

/// One setting of the rules. Flags, rules files, `--vs` and the docs all read these rows.
struct Setting {
  enum class Kind : std::uint8_t {
    choice,     ///< one of `choices`
    operators,  ///< names or symbols, separated by commas
    number,
    toggle,  ///< `true` or `false`; a flag with no value means `true`
  };

  std::string_view name;  ///< `unary-depth`: the key in a file, and the flag after `--`
  Kind kind = Kind::choice;
  std::span<const std::string_view> choices = {};  ///< the default first
  std::string_view help;
  /// Throws an `InputError` that names the value and the cause; the caller adds the place.
  void (*parse)(std::string_view text, Rules& rules) = nullptr;
  /// Text that `parse` reads, or nothing for a `max-value` that is not set. Null for `with` and
  /// `without`, which only edit `ops`.
  std::string (*print)(const Rules& rules) = nullptr;
};

/// In the order in which settings apply, whatever order they were given in.
extern const std::span<const Setting> setting_table;

/// In the order of the table.
std::vector<std::string_view> setting_names();

/// `base` with changes such as `with=pow,fac` or `domain=integer shape=chain join`.
Rules with_changes(Rules base, std::string_view changes);

/// The changes that turn `base` into `rules`, as `with_changes` reads them.
std::string changes_between(const Rules& base, const Rules& rules);

/// What `^` means where these operators are in play.
inline Caret caret_for(OpSet ops) {
  return ops.where(&Operator::bitwise).empty() ? Caret::power : Caret::bit_xor;
}

}  // namespace numgrove
