#pragma once

#include <string>
#include <string_view>

#include "support/catch.hpp"
#include "support/process.hpp"

namespace numgrove::test {

/// What `numgrove` prints for a command line that must not fail. No solution is no failure.
inline std::string output_of(const std::string& line) {
  const Outcome outcome = run(words(line));
  INFO(line << '\n' << outcome.err);
  REQUIRE(outcome.status <= 1);
  return outcome.out;
}

}  // namespace numgrove::test
