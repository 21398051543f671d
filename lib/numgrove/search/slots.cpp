#include "numgrove/search/slots.hpp"

#include <array>
#include <vector>

namespace numgrove {

namespace {

std::vector<Seating> list_seatings(Slot slot) {
  using enum Slot::Stand;
  std::vector<Seating> all;
  const auto add = [&](Op op, Slot::Stand left, Slot::Stand right, std::uint32_t pairs) {
    for (std::uint32_t on_left = 0; on_left <= pairs; ++on_left) {
      // These two differ only in taking a sum, so with no pair they can share their tables.
      const Slot::Stand own = left == dividend && on_left == 0 ? term : left;
      all.push_back({op, {own, on_left}, {right, pairs - on_left}});
    }
  };
  if (slot.stand() >= factors) add(Op::mul, factors, factor, slot.pairs());
  if (slot.stand() >= dividend) add(Op::div, dividend, factor, slot.pairs());
  const bool encloses_a_sum = slot.stand() < term && slot.pairs() > 0;
  const std::uint32_t within_a_sum = slot.pairs() - (encloses_a_sum ? 1 : 0);
  if (encloses_a_sum || slot.stand() >= terms) add(Op::add, terms, term, within_a_sum);
  if (encloses_a_sum || slot.stand() >= line) add(Op::sub, line, term, within_a_sum);
  return all;
}

}  // namespace

std::span<const Seating> seatings(Slot slot) {
  static const auto by_slot = [] {
    std::array<std::vector<Seating>, Slot::count> all;
    for (std::uint32_t i = 1; i < Slot::count; ++i) all[i] = list_seatings(Slot::at(i));
    return all;
  }();
  return by_slot[slot.index()];
}

}  // namespace numgrove
