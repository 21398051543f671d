#include "sweep.hpp"

#include <algorithm>
#include <list>
#include <memory>

#include "collector.hpp"
#include "desk.hpp"
#include "signals.hpp"

namespace numgrove::cli {

namespace {

class FileWorker : public BatchWorker {
 public:
  FileWorker(RowReader& reader, Desk& desk) : rows_{reader}, desk_{desk} {}

  std::size_t take(std::size_t most) override { return rows_.take(most); }

  void work(Outbox& outbox) override {
    desk_.begin(outbox);
    for (std::size_t index = 0; index < rows_.size(); ++index) desk_.work(rows_.parse(index));
    desk_.send();
  }

 private:
  RowChunk rows_;
  Desk& desk_;
};

/// A hand with some of the targets.
struct Portion {
  Hand hand;
  std::uint64_t first = 0;
  std::uint64_t last = 0;
};

/// Hands out a family: whole hands, or where the plan splits them, single puzzles.
class Dealer {
 public:
  explicit Dealer(Plan& plan)
      : family_{plan.puzzles.family},
        targets_{plan.puzzles.targets.size()},
        splits_{plan.splits_hands()} {}

  /// Returns how many of the `most` items it has dealt; 0 at the end.
  std::size_t deal(std::size_t most, Portion& portion) {
    if (next_target_ == targets_ && !family_->next(hand_)) return 0;
    portion.hand = hand_;
    portion.first = next_target_ % targets_;
    portion.last = next_target_ = splits_ ? std::min(portion.first + most, targets_) : targets_;
    return splits_ ? portion.last - portion.first : 1;
  }

 private:
  std::optional<Family>& family_;
  std::uint64_t targets_;
  bool splits_;
  Hand hand_;
  std::uint64_t next_target_ = targets_;
};

class FamilyWorker : public BatchWorker {
 public:
  FamilyWorker(Dealer& dealer, Desk& desk) : dealer_{dealer}, desk_{desk} {}

  std::size_t take(std::size_t most) override {
    std::size_t items = 0;
    for (size_ = 0; items < most; ++size_) {
      if (size_ == portions_.size()) portions_.emplace_back();
      const std::size_t dealt = dealer_.deal(most - items, portions_[size_]);
      if (dealt == 0) break;
      items += dealt;
    }
    return items;
  }

  void work(Outbox& outbox) override {
    desk_.begin(outbox);
    for (const auto& [hand, first, last] : std::span{portions_}.first(size_))
      desk_.work(hand, first, last);
    desk_.send();
  }

 private:
  Dealer& dealer_;
  Desk& desk_;
  std::vector<Portion> portions_;  ///< Those past `size_` only keep their memory.
  std::size_t size_ = 0;
};

void examine_puzzles(Plan& plan, Collector& collector, std::list<Desk>& desks) {
  Dealer dealer{plan};
  run_batch(
      collector.is_lone() ? 1 : plan.resources.threads, [&]() -> std::unique_ptr<BatchWorker> {
        Desk& desk = desks.emplace_back(plan, collector, desks.empty() ? nullptr : &desks.front());
        if (plan.puzzles.rows) return std::make_unique<FileWorker>(*plan.puzzles.rows, desk);
        return std::make_unique<FamilyWorker>(dealer, desk);
      });
  for (Desk& desk : desks) desk.hand_in_totals();
}

}  // namespace

Status sweep(Plan& plan, const Arguments& arguments) {
  Collector collector{plan, arguments};
  std::list<Desk> desks;
  examine_puzzles(plan, collector, desks);
  // A document needs the solvers' memory.
  if (plan.is_document()) desks.clear();
  return leave_quickly(collector.finish());
}

}  // namespace numgrove::cli
