#include "numgrove/canon/normalize.hpp"

#include <utility>

#include "numgrove/canon/cores.hpp"
#include "numgrove/canon/speller.hpp"
#include "numgrove/canon/tree_reader.hpp"
#include "numgrove/expr/evaluate.hpp"
#include "numgrove/support/error.hpp"
#include "numgrove/syntax/failure.hpp"

namespace numgrove {

struct Normalizer::State {
  FormStore forms;
  TreeReader reader{forms};
  CoreFinder cores{forms};
  Speller speller{forms};
  std::vector<Number> values;
  Expr result;
  bool was_interrupted = false;

  void evaluate_or_throw(const Expr& expr) {
    if (const std::optional<FailedStep> failed = evaluate(expr, values)) {
      throw InputError{describe_failure(expr, values, *failed)};
    }
  }

  /// The tree's form or, at the human level, its core.
  Ref read(const Expr& expr, Same level, std::span<const Number> hand) {
    evaluate_or_throw(expr);
    // Trees have leaves and small steps in common, so as many are kept as the processor's cache
    // holds.
    constexpr FormId most_kept = 1024;
    if (std::exchange(was_interrupted, true) || forms.size() > most_kept) {
      forms.clear();
      cores.clear();
      speller.clear();
    }
    const Ref form = reader.read(expr, values, hand);
    const Ref result_form = level == Same::human ? cores.core(form) : form;
    was_interrupted = false;
    return result_form;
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
  const NodeId root = state.speller.spell(state.read(expr, level, hand));
  state.result.clear();
  state.result.add_tree(state.speller.forest(), root);
  return state.result;
}

void Normalizer::append(const Expr& expr, Same level, Notation notation,
                        std::span<const Number> hand, std::string& out) {
  State& state = *state_;
  if (level == Same::tree) {
    state.evaluate_or_throw(expr);
    return print(expr, expr.root(), notation, hand, out);
  }
  const NodeId root = state.speller.spell(state.read(expr, level, hand));
  print(state.speller.forest(), root, notation, hand, out);
}

std::string Normalizer::class_key(const Expr& expr, Same level, std::span<const Number> hand) {
  State& state = *state_;
  if (level == Same::tree) {
    state.evaluate_or_throw(expr);
    return to_string(expr);
  }
  const Ref form = state.read(expr, level, hand);
  std::string key;
  state.forms.append_key(level == Same::human ? state.cores.idea(form) : form, key);
  return key;
}

}  // namespace numgrove
