#include "gaps.hpp"

#include <fmt/format.h>

#include "terminal.hpp"

namespace numgrove::cli {

std::string gap_text(const Rules& rules, Stop stop) {
  if (stop != Stop::finished) {
    return stop == Stop::time_limit ? "cut short by the time limit"
                                    : "cut short by the memory limit";
  }
  const std::optional<Number> bound = rules.search_bound();
  return bound ? fmt::format("no solution with steps up to {}", bound->to_string()) : "no solution";
}

std::string count_text(std::uint64_t count, Stop stop) {
  std::string text = std::to_string(count);
  if (stop != Stop::finished) text += '+';
  return text;
}

void tell_no_solution(const Rules& rules, std::string_view advice) {
  tell(fmt::format("{}{}{}", gap_text(rules, Stop::finished),
                   rules.search_bound() ? " (--max-value)" : "", advice));
}

void add_bound(const Rules& rules, RecordWriter& record) {
  if (const std::optional<Number> bound = rules.search_bound()) record.number("max_value", *bound);
}

}  // namespace numgrove::cli
