#include "cli/documents/output_of.hpp"
#include "support/files.hpp"

namespace numgrove::test {
namespace {

TEST_CASE("under every preset, a sheet's key is graded correct") {
  const std::string rules = GENERATE("24", "24-integer", "make6", "countdown", "krypto", "make10",
                                     "sum100", "four-fours", "year-game", "tchisla");
  std::string puzzles = "--count 3 --target 3..9 ";
  puzzles += rules == "sum100" ? "1 2 3 4 5 6" : "--deal 3 --from 2..4";
  const std::string sheet = output_of("worksheet --format jsonl --rules " + rules + " " + puzzles);
  const Outcome graded =
      run(words("check --input - --format jsonl --rules " + rules), {.input = sheet});
  const std::vector<std::string> records = lines_of(graded.out);
  INFO(rules << '\n' << graded.out << graded.err);
  CHECK(records.size() == 3);
  for (const std::string& record : records) {
    CHECK_THAT(record, ContainsSubstring(R"("verdict":"correct")"));
  }
}

TEST_CASE("a seed gives the sheet that it always has") {
  CHECK(output_of("worksheet --count 3 --seed 2027 --format csv") ==
        "numbers,target,difficulty,score,count,answer\n"
        "1 2 4 10,24,easy,80,3,10 * 2 * 1 + 4\n"
        "1 2 4 11,24,easy,68,3,(11 - 1) * 2 + 4\n"
        "3 3 6 11,24,easy,69,3,(11 + 3 - 6) * 3\n");
}

TEST_CASE("the key starts a page, and no solution comes before it") {
  for (const auto& [format, page_break, solution] :
       {std::array<std::string, 3>{"text", "\f", "6 * 4"},
        {"markdown", "break-before: page", "6 * 4"},
        {"html", "<h2 class=\"page\">", "<math"},
        {"latex", "\\clearpage", "6 \\times 4"}}) {
    const std::string sheet = output_of("worksheet --count 1 4 6 --format " + format);
    INFO(sheet);
    REQUIRE(sheet.find(solution) != std::string::npos);
    CHECK(sheet.find(page_break) < sheet.find(solution));
  }
}

TEST_CASE("asking for more puzzles than exist is an error that leaves no file") {
  const Scratch scratch;
  const Outcome outcome = run(words("worksheet --count 1363 -o " + scratch.path("sheet.html")));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("--count") && ContainsSubstring("only 1362 solvable"));
  CHECK(std::filesystem::is_empty(scratch.folder()));
  CHECK_THAT(run(words("worksheet --count 1 1 1 1 1")).err, ContainsSubstring("no solvable"));
}

TEST_CASE("a sheet from a file keeps the other fields, and reports bad rows") {
  const Scratch scratch;
  const std::string path =
      scratch.write("hands.csv", "Numbers,Note\n1 1 1 1,none\n4 6,=1+1\nx,bad\n6 4,=1+1\n");
  const Outcome outcome = run(words("worksheet --count 1 --format csv --input " + path));
  CHECK(outcome.status == 2);
  CHECK_THAT(outcome.err, ContainsSubstring("line 4"));
  CHECK_THAT(outcome.out, ContainsSubstring("6 * 4") && ContainsSubstring("'=1+1"));
}

TEST_CASE("a limit gives no sheet, and not a different one") {
  const Outcome outcome = run(words("worksheet --deal 12 --time-limit 20ms"));
  CHECK(outcome.status == 3);
  CHECK(outcome.out.empty());
  CHECK_THAT(outcome.err, ContainsSubstring("--time-limit"));
}

}  // namespace
}  // namespace numgrove::test
