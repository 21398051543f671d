#include "numgrove/canon/speller.hpp"

#include <algorithm>
#include <limits>

namespace numgrove {

namespace {
constexpr NodeId unspelled = std::numeric_limits<NodeId>::max();
constexpr std::int8_t unknown_cost = 2;
}  // namespace

NodeId Speller::spell(Ref ref) {
  if (negation_cost_.size() < forms_.size()) {
    negation_cost_.resize(forms_.size() + 64, unknown_cost);
    spelled_.resize(2 * negation_cost_.size(), unspelled);
  }
  if (spelled_[ref.index()] == unspelled) spelled_[ref.index()] = spell_anew(ref);
  return spelled_[ref.index()];
}

NodeId Speller::spell_anew(Ref ref) {
  const Form& form = forms_[ref.form()];
  if (form.kind == FormKind::sum || form.kind == FormKind::product) {
    const Operands operands = arrange(ref);
    NodeId tree = spell(operands.front().ref);
    for (const auto& [operand, inverted] : std::span{operands.data() + 1, operands.size() - 1}) {
      tree = forest_.add_binary(inverted ? inverse_of(form.op) : form.op, tree, spell(operand));
    }
    return tree;
  }
  if (ref.inverse()) return forest_.add_unary(Op::neg, spell(Ref{ref.form()}));
  if (form.kind == FormKind::leaf) return forest_.add_leaf(forms_.literal(ref.form()));
  const std::span<const Ref> operands = forms_.operands(ref.form());
  NodeId tree = spell(operands.front());
  if (operands.size() == 1) return forest_.add_unary(form.op, tree);
  for (const Ref operand : operands.subspan(1)) {
    tree = forest_.add_binary(form.op, tree, spell(operand));
  }
  return tree;
}

Speller::Operands Speller::arrange(Ref ref) {
  const bool is_sum = forms_[ref.form()].kind == FormKind::sum;
  Operands operands;
  bool negative = ref.inverse();
  bool reordered = negative;
  // Moves a sign into or out of an operand: + (a - b) * c is - (b - a) * c.
  const auto turn = [&](Input& operand) {
    operand.ref = forms_.negated(operand.ref);
    bool& outer_sign = is_sum ? operand.inverted : negative;
    outer_sign = !outer_sign;
    reordered = true;
  };
  for (Ref operand : forms_.operands(ref.form())) {
    if (is_sum) operand = forms_.negated(operand, ref.inverse());
    operands.push_back({Ref{operand.form()}, operand.inverse()});
    if (negation_cost(operand.form()) < 0) turn(operands.back());
  }
  if (!reordered && !operands.front().inverted) return operands;

  const auto before = [this](const Input& a, const Input& b) {
    return forms_.comes_before(Ref{a.ref.form(), a.inverted}, Ref{b.ref.form(), b.inverted});
  };
  std::ranges::sort(operands, before);
  if (is_sum ? operands.front().inverted : negative) {
    // A sign is left over. The last operand that can hide it does; else it stands in front.
    const auto hiding = std::find_if(operands.rbegin(), operands.rend(), [this](const Input& in) {
      return negation_cost(in.ref.form()) == 0;
    });
    turn(hiding == operands.rend() ? operands.front() : *hiding);
    std::ranges::sort(operands, before);
  }
  return operands;
}

int Speller::negation_cost(FormId id) {
  const Form& form = forms_[id];
  if (form.kind != FormKind::sum && form.kind != FormKind::product) return 1;
  if (negation_cost_[id] != unknown_cost) return negation_cost_[id];
  bool hides_sign = form.own_negative;
  bool odd = false;
  std::size_t subtracted = 0;
  for (const Ref operand : forms_.operands(id)) {
    const int cost = negation_cost(operand.form());
    hides_sign = hides_sign || cost == 0;
    odd = odd != (cost < 0);
    subtracted += static_cast<std::size_t>(operand.inverse() != (cost < 0));
  }
  if (form.kind == FormKind::sum) {
    odd = subtracted == form.operand_count;
    hides_sign = hides_sign || (subtracted > 0 && !odd);
  }
  const int cost_of_sign = odd ? -1 : 1;
  return negation_cost_[id] = static_cast<std::int8_t>(hides_sign ? 0 : cost_of_sign);
}

void Speller::clear() {
  forest_.clear();
  spelled_.clear();
  negation_cost_.clear();
}

}  // namespace numgrove
