#include "support/page.hpp"

#include <string>

#include "support/catch.hpp"

namespace numgrove::test {
namespace {

std::string console(const std::string& text) { return "```console\n" + text + "```\n"; }

TEST_CASE("the blocks of a page share files, variables and exit statuses") {
  const PageRun result =
      run_page("```text file=a.txt\n$one\n```\n" + console("$ x=2; cat a.txt; false\n$one\n") +
               "```sh\nexit\n```\n" + console("$ echo $? \\\n  $x >&2\n1 2\n"));
  CHECK(result.commands == 2);
  CHECK(result.mismatches.empty());
}

TEST_CASE("three dots stand for any lines, and every other line must match") {
  const auto passes = [](const std::string& shown) {
    return run_page(console("$ seq 4\n" + shown)).mismatches.empty();
  };
  CHECK(passes("1\n...\n4\n"));
  CHECK(passes("...\n2\n...\n3\n...\n"));
  CHECK_FALSE(passes("1\n...\n3\n"));
  CHECK_FALSE(passes("1\n2\n3\n"));
  CHECK_FALSE(passes("1\n2\n3\n4\n5\n"));
  CHECK_FALSE(passes(""));
}

TEST_CASE("a page is corrected only where it is wrong") {
  const PageRun result = run_page(console("$ seq 3\n...\n$ echo a\nb\n") + "End.\n");
  CHECK(result.mismatches.size() == 1);
  CHECK(result.corrected == console("$ seq 3\n...\n$ echo a\na\n") + "End.\n");
}

TEST_CASE("a command that was never run does not pass") {
  CHECK(run_page(console("$ exit\n$ true\n...\n")).mismatches.size() == 2);
}

}  // namespace
}  // namespace numgrove::test
