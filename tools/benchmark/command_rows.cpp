#include <fmt/format.h>

#include <string>
#include <vector>

#include "checks.hpp"
#include "contest.hpp"
#include "inputs.hpp"

namespace numgrove::benchmark {
namespace {

/// A command that is timed on its own.
void add_alone(std::vector<Row>& rows, const std::string& name, const std::string& arguments,
               const Check& check) {
  rows.push_back({.name = name, .prepare = [=](const Setup& setup) {
                    return Contest{setup.numgrove(arguments), check};
                  }});
}

/// A command that may cost `factor` times the `others` together.
void add_within(std::vector<Row>& rows, const std::string& name, const std::string& arguments,
                const Check& check, double factor, const std::vector<std::string>& others) {
  rows.push_back({name, "solve", 1 / factor, {}, [=](const Setup& setup) {
                    Contest contest{
                        .ours = setup.numgrove(arguments), .check = check, .rivals_add_up = true};
                    for (const auto& other : others)
                      contest.rivals.push_back(setup.numgrove(other));
                    return contest;
                  }});
}

void add_solve_rows(std::vector<Row>& rows) {
  add_alone(rows, "solve/one-puzzle", "solve 3 3 8 8",
            correct_list("24", {{3, 3, 8, 8}, 24}, Same::human, 1));
  const Hand twenty{1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20};
  add_alone(rows, "solve/any-of-20",
            solve_arguments("24", {twenty, 24}, "--show any --format jsonl"),
            correct_records("24", {1, 1}));
  add_alone(rows, "solve/closest",
            solve_arguments("countdown", {listed_hand(6), 831}, "--closest --format jsonl"),
            contains(R"("reached":830)"));
  add_alone(rows, "solve/make6", "solve --rules make6 --format jsonl",
            correct_records("make6", {11, 10, 253}));
  add_alone(rows, "solve/sum100", "solve --rules sum100", has_lines(11));
  add_alone(rows, "solve/make10-in-order",
            "solve --rules make10 --order given --show totals --format jsonl",
            contains(R"("solvable":5878)"));
  add_alone(rows, "solve/four-fours", "solve --rules four-fours --show best --format jsonl",
            correct_records("four-fours", {101, 101}));
  add_alone(rows, "solve/year-game", "solve --rules year-game --show best --format jsonl 2 0 2 7",
            correct_records("year-game", {100}));
}

void add_study_rows(std::vector<Row>& rows) {
  const std::string deck = "--deal 4 --format jsonl ";
  for (const std::string show : {"totals", "all"}) {
    const std::string solve = "solve " + deck + "--show " + show;
    add_within(rows, "compare/deck-" + show,
               "compare " + deck + "--vs domain=integer --vs with=pow --show " + show,
               show == "all" ? has_lines(1820) : contains("[1362,1346,1416]"), 1.2,
               {solve, solve + " --domain integer", solve + " --with pow"});
  }
  const std::string puzzle = "--rules countdown --target 765 --format jsonl 1 3 7 10 25 50 75";
  add_within(rows, "compare/one-puzzle", "compare --vs domain=rational " + puzzle,
             contains(R"("counts":[245,)"), 1.2,
             {"solve " + puzzle, "solve --domain rational " + puzzle});
  add_within(rows, "needs/make6", "needs --rules make6 --format jsonl",
             contains(R"("needs":[["shr","fac"]])"), 3, {"solve --rules make6 --format jsonl"});
  add_alone(rows, "needs/deck", "needs " + deck, has_lines(1820));
  add_alone(rows, "worksheet/24", "worksheet --count 300 --seed 1 --difficulty hard --format jsonl",
            has_lines(300));
  add_alone(rows, "worksheet/countdown",
            "worksheet --rules countdown --count 1000 --seed 1 --format jsonl", has_lines(1000));
  add_alone(rows, "explain", "explain 6*4*1 4*6/1", contains("human"));
  add_alone(rows, "check/one-answer", "check --answer 8/(3-8/3) --format jsonl 3 3 8 8",
            contains(R"("correct")"));
  add_alone(rows, "rules", "rules", contains("countdown"));
}

/// Each format and notation of 100,000 solutions, against the plain list of them.
void add_format_rows(std::vector<Row>& rows) {
  constexpr std::size_t count = 100'000;
  const std::string list = solve_arguments("countdown", {listed_hand(9), 550}, "--limit 100000");
  // With something that each solution brings at least once.
  for (const auto& [format, mark] : {std::pair{"jsonl", "\",\""},
                                     {"csv", "; "},
                                     {"markdown", "`\n"},
                                     {"html", "</li>"},
                                     {"latex", "\\numbered{"},
                                     {"javascript", "\",\n"}}) {
    add_within(rows, std::string{"format/"} + format, list + " --format " + format,
               contains(mark, count - 1), 3, {list});
  }
  add_within(rows, "format/svg", list + " --format svg", contains(">550<", 500), 3, {list});
  for (const std::string notation : {"unicode", "latex", "steps"}) {
    add_within(rows, "notation/" + notation, list + " --notation " + notation, has_lines(count), 3,
               {list});
  }
}

void add_normalize_rows(std::vector<Row>& rows) {
  for (const std::string level : {"tree", "algebraic", "human"}) {
    rows.push_back({"normalize/" + level, "1 s bar", 1, {}, [=](const Setup& setup) {
                      constexpr std::size_t count = 1'000'000;
                      Dealer dealer{setup.seed};
                      std::string lines;
                      for (std::size_t i = 0; i < count; ++i)
                        lines += dealer.expression(dealer.tiles(6, 2)).first + '\n';
                      write_file("expressions.txt", lines);
                      return Contest{
                          .ours = setup.numgrove("normalize --same " + level, "expressions.txt"),
                          .check = same_values(std::move(lines)),
                          .bar_seconds = 1};
                    }});
  }
}

}  // namespace

void add_command_rows(std::vector<Row>& rows) {
  add_solve_rows(rows);
  add_study_rows(rows);
  add_format_rows(rows);
  add_normalize_rows(rows);
}

}  // namespace numgrove::benchmark
