#include "support/fingerprint.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <numeric>
#include <string>
#include <vector>

namespace numgrove::test {

namespace {

using Residue = std::uint64_t;
constexpr Residue prime = (Residue{1} << 61U) - 1;

Residue plus(Residue a, Residue b) { return (a + b) % prime; }
Residue minus(Residue a, Residue b) { return plus(a, prime - b); }
Residue times(Residue a, Residue b) {
  return static_cast<Residue>(static_cast<DoubleWord>(a) * b % prime);
}

Residue inverse(Residue base) {
  Residue result = 1;
  for (Residue exponent = prime - 2; exponent != 0; exponent /= 2, base = times(base, base)) {
    if (exponent % 2 == 1) result = times(result, base);
  }
  return result;
}

Residue scramble(Residue a, Residue b) { return mix(mix(mix(1, a), b), 2) % prime; }

Residue residue_of_step(Op op, Residue a, Residue b) {
  const Residue salt = scramble(static_cast<Residue>(op), 0);
  switch (op) {
    case Op::add:
      return plus(a, b);
    case Op::sub:
      return minus(a, b);
    case Op::mul:
      return times(a, b);
    case Op::div:
      return times(a, inverse(b));
    case Op::neg:
      return minus(0, a);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      // Commutative and associative, and nothing more.
      return minus(times(plus(a, salt), plus(b, salt)), salt);
    default:
      return scramble(scramble(salt, a), b);
  }
}

Residue residue_of_tree(const Expr& tree, const std::vector<Residue>& leaves) {
  std::vector<Residue> nodes(tree.size());
  for (NodeId id = 0; id < tree.size(); ++id) {
    if (const auto* binary = tree.as<Binary>(id)) {
      nodes[id] = residue_of_step(binary->op, nodes[binary->left], nodes[binary->right]);
    } else if (const auto* unary = tree.as<Unary>(id)) {
      nodes[id] = residue_of_step(unary->op, nodes[unary->operand], 0);
    } else {
      nodes[id] = leaves[tree.as<Leaf>(id)->literal];
    }
  }
  return nodes.back();
}

}  // namespace

std::uint64_t fingerprint(const Expr& tree) {
  std::map<std::string, std::vector<std::size_t>> places;
  for (std::size_t i = 0; i < tree.literals().size(); ++i) {
    places[tree.literals()[i].text].push_back(i);
  }
  std::vector<Residue> leaves(tree.literals().size());
  Residue lowest = prime;
  for (bool more = true; more;) {
    for (const auto& [text, equals] : places) {
      for (std::size_t copy = 0; copy < equals.size(); ++copy) {
        leaves[equals[copy]] = scramble(std::hash<std::string>{}(text), copy);
      }
    }
    lowest = std::min(lowest, residue_of_tree(tree, leaves));
    more = std::ranges::any_of(
        places, [](auto& entry) { return std::ranges::next_permutation(entry.second).found; });
  }
  return lowest;
}

}  // namespace numgrove::test
