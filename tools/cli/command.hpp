#pragma once

#include <cstdint>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

/// What each subcommand takes, as plain data: parsing, help, the man page and completion all read
/// it.
namespace numgrove::cli {

enum class Status : std::uint8_t {
  done = 0,
  negative = 1,  ///< no solution, a wrong answer, a difference
  bad_input = 2,
  cut_short = 3,
};

/// The work would pass a limit. `main` prints the message, and the status is `cut_short`.
class LimitError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string_view name;        ///< without its dashes
  std::string_view value = {};  ///< What help calls its value; empty for a flag. `FILE` is a path.
  std::string help;
  std::vector<std::string_view> choices = {};  ///< If any, the only values allowed.
  char letter = 0;                             ///< its short form
  bool repeats = false;                        ///< Every value counts, not just the last.
  bool shapes_result = true;                   ///< False keeps it out of a document's command.
};

struct OptionGroup {
  std::string_view title;
  std::vector<Option> options;
};

struct Example {
  std::string_view command;  ///< a whole shell line, from `numgrove` on
  std::string_view meaning;
};

struct Definition {
  std::string_view operands;  ///< as in a usage line: `[NUMBERS...]`
  std::string_view description;
  std::vector<OptionGroup> groups;
  std::vector<Example> examples;
};

class Arguments;

struct Command {
  std::string_view name;
  std::string_view summary;  ///< a few words, for the list of commands
  Definition (*define)();    ///< Called only for the command in use, to keep start-up short.
  /// Throws an `InputError` for bad input, which `main` prints.
  Status (*run)(const Arguments&);
};

/// Every subcommand, in the order of the help.
std::span<const Command* const> commands();

/// What the program's own help and its man page say, apart from the list of commands.
Definition define_program();

struct StatusMeaning {
  Status status;
  std::string_view meaning;
};
std::span<const StatusMeaning> status_meanings();

}  // namespace numgrove::cli
