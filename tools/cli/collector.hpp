#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "input.hpp"
#include "output.hpp"
#include "plan.hpp"
#include "terminal.hpp"

namespace numgrove::cli {

/// What a thread has found since it last handed anything over.
struct Harvest {
  std::string lines;
  decltype(Report::results) results;
  std::vector<std::pair<Hand, Tally>> hands;  ///< with `Grouping::hand`
  std::vector<std::string> bad_rows;
  std::uint64_t puzzles = 0;
  std::size_t kept_bytes = 0;  ///< memory that stays in use until the run ends

  [[nodiscard]] std::size_t bytes() const {
    constexpr std::size_t per_item = 256;
    return lines.size() + kept_bytes + (hands.size() + bad_rows.size()) * per_item;
  }
};

/// Takes the threads' findings in input order, and writes all that is more than a puzzle's own
/// lines: headers, totals and documents.
class Collector {
 public:
  /// Writes the header.
  Collector(Plan& plan, const Arguments& arguments);

  [[nodiscard]] const RecordWriter& record_writer() const { return record_; }
  [[nodiscard]] const TextTable& table() const { return table_; }
  [[nodiscard]] Progress& progress() { return *progress_; }
  /// Whether there is just one task, so that its solver has all the threads.
  [[nodiscard]] bool is_lone() const;

  /// The memory that a row of totals takes until the end.
  static std::size_t group_bytes(const Tally& tally) { return 400 + 48 * tally.figures.size(); }

  void take(Harvest& harvest);
  void add_totals(const Tally& tally) { total_ += tally; }
  void add_totals(const Number& target, const Tally& tally);

  /// Writes the rest, and says what went wrong.
  Status finish();

 private:
  void keep_bytes(std::size_t bytes);
  void add_hand(Hand hand, const Tally& tally);
  void write_group(const Hand* hand, const Number* target, const Tally& tally);
  void write_groups();
  void write_totals();
  void flush();

  Plan& plan_;
  Output output_;
  RecordWriter record_;
  TextTable table_;
  bool is_framed_ = false;  ///< Whether the table has a line of titles.
  std::string header_;      ///< until the first row
  std::optional<Progress> progress_;
  BadRows bad_rows_;
  Tally total_;
  std::map<Number, Tally> targets_;
  /// The hands of a file, which may come again, in the order in which they first came.
  std::vector<std::pair<Hand, Tally>> hands_;
  std::map<Hand, std::size_t> hand_places_;
  std::size_t kept_bytes_ = 0;
  std::optional<std::size_t> most_kept_bytes_;
  std::string lines_;
};

}  // namespace numgrove::cli
