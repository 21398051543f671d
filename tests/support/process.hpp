#pragma once

#include <sys/types.h>

#include <chrono>
#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace numgrove::test {

#ifdef NUMGROVE_SANITIZED
inline constexpr bool sanitized = true;
#else
inline constexpr bool sanitized = false;
#endif

using Arguments = std::vector<std::string>;

/// The surroundings in which a program runs.
struct Launch {
  std::string input = {};
  std::filesystem::path folder = {};          ///< The working folder, if not the test's own.
  std::vector<std::string> environment = {};  ///< Added variables, as `NAME=value`.
  std::filesystem::path output_file = {};     ///< Takes standard output, as `> /dev/full` would.
  bool errors_to_terminal = false;            ///< Standard error is a pseudo-terminal.
  /// A program that runs longer is killed, and the test fails with an exception.
  std::chrono::seconds time_cap{60};
  /// Bytes of address space, as `ulimit -v`. Ignored under sanitizers, which reserve terabytes.
  std::optional<std::size_t> memory_cap = {};
};

struct Outcome {
  int status = 0;  ///< As a shell reports it: 128 + n after signal n.
  std::string out;
  std::string err;
};

/// A running program to converse with. Destroying it kills the program and its children.
class Process {
 public:
  /// `command` is a program, by path or by name on the PATH, and its arguments.
  explicit Process(Arguments command, const Launch& launch = {});
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  /// Returns once the program has been sent all of `text`, or has closed its input.
  void write(std::string_view text);
  /// The next line of standard output without its line feed, or nothing at the end.
  std::optional<std::string> read_line();
  /// Waits until standard error holds `text`. False if it ends first.
  bool await_error(std::string_view text);
  /// Stops reading, as `head` does.
  void close_output();
  void signal(int number) const;
  /// Ends the input and waits. The outcome's `out` is what `read_line` has not taken.
  Outcome finish();

 private:
  /// Waits until one of the three streams can move, and moves it.
  void pump();
  void check_deadline() const;

  std::string name_;
  std::chrono::steady_clock::time_point deadline_;
  pid_t id_ = -1;
  int in_ = -1;
  int out_ = -1;
  int err_ = -1;
  std::string unsent_;
  std::size_t sent_ = 0;
  Outcome outcome_;
};

Outcome run_program(Arguments command, const Launch& launch = {});

/// The built `numgrove` followed by `arguments`.
Arguments command_line(Arguments arguments);

/// Runs the built `numgrove`.
Outcome run(Arguments arguments, const Launch& launch = {});

/// Splits at spaces: `run(words("solve 3 3 8 8"))`.
Arguments words(std::string_view line);

}  // namespace numgrove::test
