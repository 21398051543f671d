#include "support/page.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <span>
#include <string_view>

#include "support/catch.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace numgrove::test {
namespace {

using Lines = std::span<const std::string>;

struct Command {
  std::string text;
  std::size_t line = 0;  ///< This and the next two count from 0.
  std::size_t output_begin = 0;
  std::size_t output_end = 0;
};

struct Script {
  /// The command is built already, so the wrapper that would build it has only to run it.
  std::string text = "exec 2>&1\ntools/run() { numgrove \"$@\"; }\n";
  std::vector<Command> commands;
};

constexpr char end_of_output = '\x1e';

std::string joined(Lines lines) {
  std::string text;
  for (const std::string& line : lines) text += line + '\n';
  return text;
}

void add_commands(Lines page, std::size_t at, std::size_t end, Script& script) {
  while (at < end) {
    if (!page[at].starts_with("$ ")) {
      throw std::runtime_error("line " + std::to_string(at + 1) + " should start with `$ `");
    }
    Command command{.text = page[at].substr(2), .line = at};
    for (++at; at < end && (command.text.ends_with('\\') || page[at].starts_with("> ")); ++at) {
      command.text += '\n' + page[at].substr(page[at].starts_with("> ") ? 2 : 0);
    }
    command.output_begin = at;
    while (at < end && !page[at].starts_with("$ ")) ++at;
    command.output_end = at;
    // The next command may ask for this one's status.
    script.text += command.text + "\n(s=$?; printf '" + end_of_output + "'; exit $s)\n";
    script.commands.push_back(command);
  }
}

Script script_of(Lines page) {
  Script script;
  for (std::size_t at = 0; at < page.size(); ++at) {
    const std::string& opening = page[at];
    if (!opening.starts_with("```")) continue;
    const std::string fence = opening.substr(0, opening.find_first_not_of('`'));
    const std::size_t begin = ++at;
    while (at < page.size() && page[at] != fence) ++at;
    if (const std::size_t mark = opening.find(" file="); mark != std::string::npos) {
      script.text += "cat > " + opening.substr(mark + 6) + " <<'END OF FILE'\n" +
                     joined(page.subspan(begin, at - begin)) + "END OF FILE\n";
    } else if (opening == fence + "console") {
      add_commands(page, begin, at, script);
    }
  }
  return script;
}

bool matches(Lines shown, Lines actual) {
  while (!shown.empty() && shown.front() != "...") {
    if (actual.empty() || actual.front() != shown.front()) return false;
    shown = shown.subspan(1);
    actual = actual.subspan(1);
  }
  if (shown.empty()) return actual.empty();
  for (std::size_t skipped = 0; skipped <= actual.size(); ++skipped) {
    if (matches(shown.subspan(1), actual.subspan(skipped))) return true;
  }
  return false;
}

/// Of the programs that numgrove itself can do without.
std::string missing_program(const std::vector<Command>& commands) {
  for (const Command& command : commands) {
    const Arguments parts = words(command.text);
    for (const char* program : {"python3", "node", "chromium", "pdflatex", "git", "jq"}) {
      if (std::ranges::count(parts, program) > 0 && !find_program(program)) return program;
    }
  }
  return {};
}

std::string mismatch(const Command& command, Lines shown, Lines actual) {
  return "line " + std::to_string(command.line + 1) + ": $ " + command.text +
         "\nThe page shows:\n" + joined(shown) + "It printed:\n" +
         joined(actual.first(std::min(actual.size(), shown.size() + 30)));
}

}  // namespace

PageRun run_page(const std::string& markdown, std::vector<std::string> environment) {
  const std::vector<std::string> lines = lines_of(markdown);
  const Lines page = lines;
  const Script script = script_of(page);
  PageRun result{.commands = static_cast<int>(script.commands.size()),
                 .missing_program = missing_program(script.commands),
                 .mismatches = {},
                 .corrected = {}};
  if (!result.missing_program.empty()) return result;

  const Scratch aside;
  const Scratch folder;
  const char* path = std::getenv("PATH");
  environment.push_back("PATH=" + build_folder().string() + ':' + (path != nullptr ? path : ""));
  const Outcome outcome = run_program({"bash", aside.write("page", script.text)},
                                      {.folder = folder.folder(),
                                       .environment = environment,
                                       .time_cap = std::chrono::minutes(10)});

  std::string_view rest = outcome.out;
  std::size_t copied = 0;
  for (const Command& command : script.commands) {
    const std::size_t end = rest.find(end_of_output);
    std::vector<std::string> actual = lines_of(rest.substr(0, end));
    const bool ended = end != std::string_view::npos;
    if (!ended) actual.emplace_back("(the shell ended before this command did)");
    rest.remove_prefix(ended ? end + 1 : rest.size());
    const Lines shown = page.first(command.output_end).subspan(command.output_begin);
    if (ended && matches(shown, actual)) continue;
    result.mismatches.push_back(mismatch(command, shown, actual));
    result.corrected += joined(page.first(command.output_begin).subspan(copied)) + joined(actual);
    copied = command.output_end;
  }
  result.corrected += joined(page.subspan(copied));
  return result;
}

void check_page(const std::filesystem::path& page, std::vector<std::string> environment) {
  const PageRun result = run_page(read_file(page), std::move(environment));
  SKIP_UNLESS(result.missing_program.empty(),
              page.filename().string() + " needs " + result.missing_program);
  const std::filesystem::path copy = build_folder() / "corrected" / page.filename();
  std::filesystem::remove(copy);
  if (!result.mismatches.empty()) {
    std::filesystem::create_directories(copy.parent_path());
    std::ofstream(copy) << result.corrected;
  }
  INFO(page.string() << '\n' << joined(result.mismatches) << "With the real output: " << copy);
  CHECK(result.mismatches.empty());
}

}  // namespace numgrove::test
