#include <array>

#include "command.hpp"

namespace numgrove::cli {

extern const Command solve_command;
extern const Command compare_command;
extern const Command needs_command;
extern const Command check_command;
extern const Command normalize_command;
extern const Command explain_command;
extern const Command worksheet_command;
extern const Command rules_command;
extern const Command reference_command;

std::span<const Command* const> commands() {
  static constexpr std::array all{&solve_command,     &compare_command,   &needs_command,
                                  &check_command,     &normalize_command, &explain_command,
                                  &worksheet_command, &rules_command,     &reference_command};
  return all;
}

Definition define_program() {
  return {
      .operands = "COMMAND [OPTIONS] [OPERANDS...]",
      .description =
          "Solves, compares and grades puzzles in which a hand of numbers must make a target, such "
          "as the 24 game, Countdown and four fours. All arithmetic is exact.",
      .groups =
          {{"Options",
            {{.name = "help", .help = "show help; after a command, that command's", .letter = 'h'},
             {.name = "version", .help = "show the version"}}}},
      .examples = {{"numgrove solve 3 3 8 8", "make 24"},
                   {"numgrove solve --rules countdown --target 952 25 50 75 100 3 6",
                    "a round of Countdown"},
                   {"numgrove compare --deal 4 --vs domain=integer", "which hands need fractions"},
                   {"numgrove check --answer '8 / (3 - 8 / 3)' 3 3 8 8", "grade an answer"}},
  };
}

std::span<const StatusMeaning> status_meanings() {
  static constexpr std::array<StatusMeaning, 4> meanings{{
      {Status::done, "done"},
      {Status::negative,
       "a single puzzle has no solution, a single answer is wrong, or two expressions differ"},
      {Status::bad_input, "bad input, or output that could not be written"},
      {Status::cut_short, "a limit on time or memory cut the work short"},
  }};
  return meanings;
}

}  // namespace numgrove::cli
