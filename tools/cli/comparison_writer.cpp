#include "comparison_writer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

#include "gaps.hpp"

namespace numgrove::cli {

namespace {

using Marks = std::vector<std::optional<bool>>;

/// The rules whose search has the lowest bound, if any has one.
const Rules& tightest_rules(const Plan& plan) {
  return std::ranges::min_element(plan.report.configurations, {},
                                  [](const Configuration& each) {
                                    const std::optional<Number> bound = each.rules.search_bound();
                                    return std::pair{!bound, bound};
                                  })
      ->rules;
}

class ComparisonWriter {
 public:
  ComparisonWriter(const Task& task, const Number& target, const Comparison& comparison,
                   std::span<const std::string> texts, Desk& desk)
      : task_{task},
        target_{target},
        comparison_{comparison},
        texts_{texts},
        desk_{desk},
        labels_{desk.plan().figures.labels} {}

  void write_record(CompareShow show) {
    if (show == CompareShow::all && desk_.plan().format == Format::csv) return write_csv_rows();
    RecordWriter& record = desk_.begin_record(task_, target_);
    if (show == CompareShow::summary) {
      record.flags("in", comparison_.solvable)
          .text("witness", spelled(comparison_.solutions.front()));
      return record.end(task_.row);
    }
    if (show == CompareShow::solvable) {
      record.flags("solvable", comparison_.solvable);
    } else {
      record.counts("counts", comparison_.counts);
    }
    if (show == CompareShow::all) record.json("solutions", solutions_json());
    end(record);
  }

  void write_rows(CompareShow show) {
    desk_.begin_row(task_, target_);
    if (show == CompareShow::count) {
      for (const std::uint64_t count : comparison_.counts)
        desk_.cell(count_text(count, comparison_.stop));
    } else if (show != CompareShow::all) {
      mark_cells(comparison_.solvable);
      if (show == CompareShow::summary) desk_.cell(spelled(comparison_.solutions.front()));
    } else {
      write_solution_rows();
    }
  }

  /// One puzzle alone: its solutions under a heading for each set of configurations.
  void write_groups() {
    // Those in all come first, and then the others from the base on.
    std::map<std::vector<bool>, std::vector<const Comparison::Entry*>, std::greater<>> groups;
    if (desk_.plan().keeps_every_puzzle) groups[std::vector<bool>(labels_.size(), true)];
    for (std::size_t alone = 0; alone < labels_.size(); ++alone) {
      std::vector<bool> in(labels_.size());
      in[alone] = true;
      groups[in];
    }
    for (const Comparison::Entry& entry : comparison_.solutions) groups[entry.in].push_back(&entry);
    for (const auto& [in, entries] : groups) {
      desk_.write_line(fmt::format("{}: {}", heading(in), entries.size()));
      for (const Comparison::Entry* entry : entries) desk_.write_line(spelled(*entry), "  ");
    }
    if (is_complete() && std::ranges::max(comparison_.counts) == 0)
      tell_no_solution(tightest_rules(desk_.plan()));
  }

 private:
  [[nodiscard]] bool is_complete() const { return comparison_.stop == Stop::finished; }

  [[nodiscard]] std::string_view spelled(const Comparison::Entry& entry) const {
    return texts_[static_cast<std::size_t>(&entry - comparison_.solutions.data())];
  }

  /// A solution that a search cut short has not met may still be one of its own.
  const Marks& marks_of(const Comparison::Entry& entry) {
    marks_.assign(entry.in.begin(), entry.in.end());
    if (!is_complete()) std::ranges::replace(marks_, std::optional{false}, std::optional<bool>{});
    return marks_;
  }

  [[nodiscard]] std::string heading(const std::vector<bool>& in) const {
    std::vector<std::string_view> names;
    for (std::size_t i = 0; i < in.size(); ++i) {
      if (in[i]) names.emplace_back(labels_[i]);
    }
    const std::string_view caveat = is_complete() ? "" : ", as far as the search got";
    if (names.size() == in.size()) return fmt::format("shared by all{}", caveat);
    return fmt::format("only in {}{}", fmt::join(names, " and "), caveat);
  }

  std::string solutions_json() {
    std::string json = "[";
    for (const Comparison::Entry& entry : comparison_.solutions) {
      json += json.size() == 1 ? R"({"expression":)" : R"(,{"expression":)";
      append_json_string(spelled(entry), json);
      json += R"(,"in":[)";
      for (const std::optional<bool> mark : marks_of(entry))
        json += !mark ? "null," : *mark ? "true," : "false,";
      json.back() = ']';
      json += '}';
    }
    json += ']';
    return json;
  }

  void end(RecordWriter& record) const {
    record.flag("complete", is_complete());
    if (std::ranges::count(comparison_.solvable, std::optional{false}) != 0) {
      add_bound(tightest_rules(desk_.plan()), record);
    }
    record.end(task_.row);
  }

  /// A row for each solution, so that a spreadsheet can filter them.
  void write_csv_rows() {
    const auto row = [this]() -> RecordWriter& {
      return desk_.begin_record(task_, target_).counts("counts", comparison_.counts);
    };
    if (comparison_.solutions.empty()) end(row());
    for (const Comparison::Entry& entry : comparison_.solutions) {
      end(row().text("expression", spelled(entry)).flags("in", marks_of(entry)));
    }
  }

  void mark_cells(const Marks& marks) {
    for (const std::optional<bool> mark : marks) desk_.cell(!mark ? "?" : *mark ? "yes" : "no");
  }

  void write_solution_rows() {
    for (const Comparison::Entry& entry : comparison_.solutions) {
      if (&entry != comparison_.solutions.data()) desk_.continue_row();
      mark_cells(marks_of(entry));
      desk_.cell(spelled(entry));
    }
    if (!comparison_.solutions.empty()) {
      if (is_complete()) return;
      desk_.continue_row();
    }
    mark_cells(comparison_.solvable);
    desk_.cell(gap_text(tightest_rules(desk_.plan()), comparison_.stop));
  }

  const Task& task_;
  const Number& target_;
  const Comparison& comparison_;
  std::span<const std::string> texts_;  // beside the solutions
  Desk& desk_;
  const std::vector<std::string>& labels_;
  Marks marks_;
};

void set_comparison_fields(CompareShow show, Plan& plan) {
  const std::vector<std::string>& labels = plan.figures.labels;
  std::vector<std::string>& fields = plan.fields;
  if (show == CompareShow::summary) {
    add_spread_fields("in", labels, fields);
    fields.emplace_back("witness");
    return;
  }
  add_spread_fields(show == CompareShow::solvable ? "solvable" : "counts", labels, fields);
  if (show == CompareShow::all && plan.format == Format::csv) {
    fields.emplace_back("expression");
    add_spread_fields("in", labels, fields);
  } else if (show == CompareShow::all) {
    fields.emplace_back("solutions");
  }
  fields.emplace_back("complete");
  if (tightest_rules(plan).search_bound()) fields.emplace_back("max_value");
}

}  // namespace

void lay_out_comparisons(CompareShow show, Plan& plan) {
  set_comparison_fields(show, plan);
  if (show == CompareShow::all && plan.puzzles.is_single()) return;
  for (const std::string& label : plan.figures.labels)
    plan.columns.push_back({label, 3, show == CompareShow::count});
  if (show == CompareShow::all) plan.columns.push_back({"solution"});
  if (show == CompareShow::summary) plan.columns.push_back({"witness"});
}

void write_comparison(CompareShow show, const Task& task, const Number& target,
                      Comparison& comparison, Desk& desk) {
  const Plan& plan = desk.plan();
  if (plan.is_document()) {
    std::size_t bytes = 4 * sizeof(Comparison);
    for (const Comparison::Entry& entry : comparison.solutions)
      bytes += held_bytes(entry.solution) + sizeof entry;
    return desk.keep(task, target, std::move(comparison), bytes);
  }
  // The other shows print one solution at most.
  if (show != CompareShow::all && comparison.solutions.size() > 1) comparison.solutions.resize(1);
  const auto texts = desk.spelled(comparison.solutions, task.hand, &Comparison::Entry::solution);
  ComparisonWriter writer{task, target, comparison, texts, desk};
  if (plan.is_records()) return writer.write_record(show);
  if (plan.columns.empty()) return writer.write_groups();
  writer.write_rows(show);
}

}  // namespace numgrove::cli
