#pragma once

#include <string>
#include <string_view>
#include <utility>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace numgrove::test {

/// Runs `numgrove` with a line that is split at spaces.
inline Outcome run_line(std::string_view line, std::string input = {}) {
  return run(words(line), {.input = std::move(input)});
}

/// The output of a run that must succeed, and say nothing on standard error.
inline std::string output_of(std::string_view line, std::string input = {}) {
  Outcome outcome = run_line(line, std::move(input));
  CAPTURE(line);
  CHECK(outcome.status == 0);
  CHECK(outcome.err.empty());
  return std::move(outcome.out);
}

}  // namespace numgrove::test
