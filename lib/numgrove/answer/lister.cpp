#include "numgrove/answer/lister.hpp"

#include <algorithm>
#include <iterator>
#include <numeric>

#include "numgrove/answer/spare_parentheses.hpp"

namespace numgrove {

namespace {

bool is_simpler_line(Worker& owner_a, const Line& a, Worker& owner_b, const Line& b) {
  if (const auto order = a.simplicity <=> b.simplicity; order != 0) return order < 0;
  const std::string text_a = owner_a.text(a);
  return reads_before(text_a, owner_b.text(b));
}

/// A worker's lines as solutions, simplest first.
void write_sorted(Worker& worker, bool with_keys, Answer& out) {
  std::vector<Line>& lines = worker.lines;
  out.solutions.reserve(lines.size());
  for (const Line& line : lines) out.solutions.push_back({worker.text(line), line.simplicity});
  if (!with_keys) {
    std::ranges::sort(out.solutions, simpler);
    return;
  }

  std::vector<std::uint32_t> order(lines.size());
  std::iota(order.begin(), order.end(), 0);
  std::vector<Solution> unsorted = std::exchange(out.solutions, {});
  std::ranges::sort(order, simpler, [&](std::uint32_t i) -> Solution& { return unsorted[i]; });
  for (const std::uint32_t i : order) {
    out.solutions.push_back(std::move(unsorted[i]));
    out.keys.push_back(worker.key(lines[i]));
  }
}

/// Merges two sorted lists, with their keys if they have any.
void merge_lists(Answer& into, Answer& other) {
  Answer merged;
  merged.solutions.reserve(into.solutions.size() + other.solutions.size());
  const auto take = [&](Answer& from, std::size_t& next) {
    // The texts lie in the order in which they were found.
    __builtin_prefetch(from.solutions[std::min(next + 8, from.solutions.size() - 1)].text.data());
    if (!from.keys.empty()) merged.keys.push_back(std::move(from.keys[next]));
    merged.solutions.push_back(std::move(from.solutions[next++]));
  };
  std::size_t i = 0;
  for (std::size_t j = 0; j < other.solutions.size(); take(other, j)) {
    while (i < into.solutions.size() && simpler(into.solutions[i], other.solutions[j]))
      take(into, i);
  }
  while (i < into.solutions.size()) take(into, i);
  into.solutions = std::move(merged.solutions);
  into.keys = std::move(merged.keys);
}

}  // namespace

template <class Item, class Better>
void Lister::Repeats::drop(std::span<const std::unique_ptr<Worker>> workers,
                           std::vector<Item> Worker::* items, Better better) {
  if (workers.size() == 1 && ((*workers[0]).*items).size() < 2) return;
  index_.clear();
  kept_.clear();
  beaten_.resize(workers.size());
  for (std::uint32_t w = 0; w < workers.size(); ++w) {
    Worker& worker = *workers[w];
    const FormStore& forms = worker.grove().forms;
    beaten_[w].assign((worker.*items).size(), 0);
    for (std::uint32_t i = 0; i < beaten_[w].size(); ++i) {
      const Item& item = (worker.*items)[i];
      const auto next = static_cast<std::uint32_t>(kept_.size());
      const std::uint32_t found =
          index_.find_or_add(forms[item.key().form()].hash, next, [&](std::uint32_t known) {
            const Worker& owner = *workers[kept_[known].worker];
            const Ref key = (owner.*items)[kept_[known].index].key();
            return forms.compare_operands(item.key(), owner.grove().forms, key) == 0;
          });
      Place place{w, i};
      if (found == next) {
        kept_.push_back(place);
        continue;
      }
      Worker& rival = *workers[kept_[found].worker];
      if (better(worker, item, rival, (rival.*items)[kept_[found].index])) {
        std::swap(place, kept_[found]);
      }
      beaten_[place.worker][place.index] = 1;
    }
  }
  for (std::size_t w = 0; w < workers.size(); ++w) {
    std::vector<Item>& own = (*workers[w]).*items;
    std::erase_if(own, [&](const Item& item) {
      return beaten_[w][static_cast<std::size_t>(&item - own.data())] != 0;
    });
  }
}

template <class Item, class Better>
void Lister::keep_one_of_each(std::vector<Item> Worker::* items, Better better) {
  const auto workers = crew_.workers();
  if (repeats_.size() < workers.size()) repeats_.resize(workers.size());
  // Most repeats are a worker's own, and those can go side by side.
  if (workers.size() > 1) {
    crew_.run([&](Worker&, std::size_t index) {
      repeats_[index].drop(workers.subspan(index, 1), items, better);
    });
  }
  repeats_.front().drop(workers, items, better);
}

void Lister::choose_witnesses() {
  // Past a limit there is time for only a few more lines.
  constexpr std::size_t most_when_cut_short = 10'000;
  const bool cut_short = crew_.stop() != Stop::finished;
  for (const auto& worker : crew_.workers()) {
    if (cut_short && worker->roots.size() > most_when_cut_short) {
      worker->roots.resize(most_when_cut_short);
    }
    if (crew_.is_called_off()) worker->meter.pause();
  }
  keep_one_of_each(&Worker::roots, [](Worker& own, const Root& a, Worker& other, const Root& b) {
    if (a.numbers != b.numbers) return a.numbers < b.numbers;
    return is_better_witness(a.member, own.grove(), b.member, other.grove());
  });
  crew_.run([](Worker& worker, std::size_t) { worker.spell_roots(); });
}

void Lister::narrow(Worker& worker, std::size_t limit) {
  std::vector<Line>& lines = worker.lines;
  if (lines.size() <= limit) return;
  const auto last =
      lines.begin() + static_cast<std::ptrdiff_t>(std::max<std::size_t>(limit, 1) - 1);
  std::ranges::nth_element(lines, last, {}, &Line::simplicity);
  const Simplicity threshold = last->simplicity;
  std::erase_if(lines, [&](const Line& line) { return line.simplicity > threshold; });
}

void Lister::write(const Request& request, std::size_t limit, Answer& answer) {
  std::vector<Answer> others(crew_.workers().size() - 1);
  const auto write_own = [&](Worker& worker, std::size_t index) {
    narrow(worker, limit);
    write_sorted(worker, request.with_keys, index == 0 ? answer : others[index - 1]);
  };
  crew_.run(std::cref(write_own));
  for (Answer& other : others) merge_lists(answer, other);
  if (answer.solutions.size() > limit) answer.solutions.resize(limit);
  if (answer.keys.size() > limit) answer.keys.resize(limit);
}

void Lister::list(const Plan& plan, const Request& request, Answer& answer) {
  if (plan.needs_witnesses()) choose_witnesses();
  const bool counts = request.show == Show::all || request.show == Show::count;
  if (request.show == Show::count) {
    keep_one_of_each(&Worker::lines, [](const auto&...) { return false; });
  } else if (counts) {
    keep_one_of_each(&Worker::lines, is_simpler_line);
  }
  for (const auto& worker : crew_.workers()) answer.count += counts ? worker->lines.size() : 0;
  if (request.show == Show::count) return;
  write(request, counts ? request.limit.value_or(SIZE_MAX) : 1, answer);
  // The first tree found is not the best witness of its class.
  if (request.show == Show::any && plan.needs_witnesses() && !answer.solutions.empty()) {
    drop_spare_parentheses(crew_.rules(), crew_.hand(), answer.solutions.front());
  }
}

}  // namespace numgrove
