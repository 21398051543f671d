#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "numgrove/canon/same.hpp"
#include "numgrove/rules/rules.hpp"

namespace numgrove {

/// In the order of `Same`.
inline constexpr std::array<std::string_view, 3> same_names{"tree", "algebraic", "human"};

/// A value written as on the command line, for the layer that knows how to read it.
struct PlacedText {
  std::string text;
  std::string place;  ///< for messages: `mine.toml, line 3, column 10`
};

/// The puzzles that a game is usually played on. Each part applies where the user gives none.
struct Usual {
  std::optional<PlacedText> target;  ///< `24`, `100..999`
  /// At most one of these three is set.
  std::optional<PlacedText> hand;  ///< `4 4 4 4`
  std::optional<std::size_t> deal;
  std::optional<std::size_t> repeat;
  std::optional<PlacedText> from;  ///< the deck: `1..13`, `1..10x2,25,50`
  std::optional<Same> same;
};

/// The newest edition of the format of rules files. A file that names none is of the first.
inline constexpr int rules_file_version = 1;

/// What a rules file holds, whether it is built in or the user's.
struct Preset {
  std::string name;  ///< or the file's path
  std::string description;
  Rules rules;
  Usual usual;
};

/// The built-in presets, in the order in which lists show them.
std::vector<std::string_view> preset_names();

/// A built-in preset, or else the rules file at this path. Throws an `InputError`.
Preset load_preset(std::string_view name_or_path);

/// Whether a configuration such as `countdown`, `mine.toml` or `with=pow` is for `load_preset`, and
/// not for `with_changes`.
bool names_preset(std::string_view configuration);

/// Reads the text of a rules file. Errors give `name`, the line and the column.
Preset parse_preset(std::string_view toml, std::string_view name);

/// A rules file that states every setting, and that `parse_preset` reads back.
std::string to_toml(const Preset& preset);

}  // namespace numgrove
