#include "numgrove/canon/normalize.hpp"

#include "numgrove/canon/cores.hpp"
#include "numgrove/canon/speller.hpp"
#include "numgrove/canon/tree_reader.hpp"
#include "numgrove/expr/evaluate.hpp"
#include "numgrove/support/error.hpp"
#include "numgrove/syntax/failure.hpp"
#include "numgrove/syntax/print.hpp"

namespace numgrove {

struct Normalizer::State {
  FormStore forms;
  TreeReader reader{forms};
  CoreFinder cores{forms};
  Speller speller{forms};
  std::vector<Number> values;
  Expr result;

  void evaluate_or_throw(const Expr& expr) {
    if (const std::optional<FailedStep> failed = evaluate(expr, values)) {
      throw InputError{describe_failure(expr, values, *failed)};
    }
  }

  Ref read(const Expr& expr, std::span<const Number> hand) {
    evaluate_or_throw(expr);
    forms.clear();
    cores.clear();
    speller.clear();
    return reader.read(expr, values, hand);
  }
};

Normalizer::Normalizer() : state_{std::make_unique<State>()} {}
Normalizer::Normalizer(Normalizer&&) noexcept = default;
Normalizer& Normalizer::operator=(Normalizer&&) noexcept = default;
Normalizer::~Normalizer() = default;

const Expr& Normalizer::normalize(const Expr& expr, Same level, std::span<const Number> hand) {
  State& state = *state_;
  if (level == Same::tree) {
    state.evaluate_or_throw(expr);
    return state.result = expr;
  }
  const Ref form = state.read(expr, hand);
  const NodeId root = state.speller.spell(level == Same::human ? state.cores.core(form) : form);
  state.result.clear();
  state.result.add_tree(state.speller.forest(), root);
  return state.result;
}

std::string Normalizer::class_key(const Expr& expr, Same level, std::span<const Number> hand) {
  State& state = *state_;
  if (level == Same::tree) {
    state.evaluate_or_throw(expr);
    return to_string(expr);
  }
  const Ref form = state.read(expr, hand);
  std::string key;
  state.forms.append_key(level == Same::human ? state.cores.idea(form) : form, key);
  return key;
}

}  // namespace numgrove
