#include "numgrove/answer/worker.hpp"

#include <algorithm>

namespace numgrove {

namespace {

/// Small hands have small parts in common, so a little is worth keeping from one to the next: about
/// what the processor's cache holds. The targets of one hand have much more in common.
std::uint32_t most_kept(bool new_hand) { return new_hand ? 1U << 11U : 1U << 19U; }

constexpr PartId most_parts_kept = 1U << 15U;
constexpr std::size_t most_table_bytes_kept = std::size_t{4} << 20U;

}  // namespace

Search& Worker::search_for(Scope scope) {
  for (const auto& [own_scope, search] : searches_) {
    if (own_scope == scope) return *search;
  }
  return *searches_.emplace_back(scope, Search::make(rules_, scope, cache_, meter)).second;
}

bool Worker::trim_search(bool new_hand) {
  if (new_hand && meter.exceeds_share(cache_.bytes(), 4)) cache_.clear();
  if (const std::uint64_t now = cache_.generation(); std::exchange(cache_generation_, now) != now) {
    for (const auto& [scope, search] : searches_) search->forget(true);
    return true;
  }
  const bool many_parts = new_hand && (search_->parts().count() > most_parts_kept ||
                                       search_->table_bytes() > most_table_bytes_kept);
  if (!many_parts && search_->goal_count() <= most_kept(new_hand)) return false;
  search_->forget(many_parts);
  return true;
}

void Worker::begin(const Hand& hand, const Plan& plan, const Request& request) {
  const bool new_hand = hand != hand_;
  const bool new_plan = search_ == nullptr || plan != plan_;
  if (new_hand) hand_ = hand;
  if (new_plan) {
    if (plan.keeps_trees != plan_.keeps_trees) {
      forms_ = FormStore{plan.keeps_trees ? Same::tree : Same::algebraic};
    }
    search_ = &search_for(plan.scope);
    plan_ = plan;
  }
  // Which numbers a joined leaf stands for depends on the hand.
  const bool new_leaves = new_hand && (rules_.join || rules_.decimals != Decimals::none);
  if (trim_search(new_hand) || new_plan || new_leaves || forms_.size() > most_kept(new_hand)) {
    forms_.clear();
    cores_.clear();
    speller_.clear();
    grower_.reset(*search_, plan_);
    Rules narrowed = rules_;
    narrowed.ops = plan_.ops;
    narrowed.max_value = rules_.search_bound();
    appraiser_.reset(plan_.normal_suffices ? std::nullopt : std::optional{narrowed});
  }
  request_ = request;
  has_found_ = false;
  lowest_cost_ = OperatorCosts::impossible - 1;
  roots.clear();
  lines.clear();
  search_->deal(hand_, plan_.ways == Plan::Ways::all && !plan_.ceilings);
}

void Worker::take(GoalId goal, std::uint32_t numbers) {
  if (goal == no_goal) return;
  if (plan_.ways == Plan::Ways::cheapest) {
    if (grower_.cost(goal) > lowest_cost_) return;
    lowest_cost_ = grower_.cost(goal);
  }
  has_found_ = true;
  if (request_.show == Show::solvable) return;
  const IndexRange members = grower_.grow(goal);
  for (std::uint32_t i = members.begin; i < members.end; ++i) {
    roots.push_back({grower_.member(i), numbers});
  }
  if (!plan_.needs_witnesses()) spell_roots();
}

void Worker::spell_roots() {
  const bool by_idea =
      request_.same == Same::human && (request_.show == Show::all || request_.show == Show::count);
  for (; !roots.empty(); roots.pop_back()) {
    meter.spend(128);
    const auto& [member, numbers] = roots.back();
    Line line{by_idea ? cores_.idea(member.form) : member.form, member.form};
    if (request_.show != Show::count) {
      // In the order dealt nothing moves, so the witness is as good as any tree.
      line.tree = plan_.needs_witnesses() && rules_.order == Order::given
                      ? member.tree
                      : speller_.spell(member.form);
      if (plan_.needs_witnesses() && !appraiser_(line.tree).legal) line.tree = member.tree;
      line.simplicity = appraiser_(line.tree).simplicity(numbers);
    }
    lines.push_back(std::move(line));
  }
}

const std::string& Worker::text(const Line& line) {
  text_.clear();
  print(speller_.forest(), line.tree, Notation::ascii, hand_, text_);
  return text_;
}

std::string Worker::key(const Line& line) {
  std::string key;
  forms_.append_key(request_.same == Same::human ? cores_.idea(line.form) : line.form, key);
  return key;
}

}  // namespace numgrove
