#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

#include "numgrove/expr/expr.hpp"
#include "numgrove/rules/rules.hpp"
#include "numgrove/study/targets.hpp"

namespace numgrove {

/// The different numbers that hands are dealt from, ascending, and how often a hand may hold each.
class Deck {
 public:
  /// `1..13` lets a hand repeat a number freely. A deck that gives a count (`1..10x2,25,50`) or
  /// lists a number again (`1,1,2`) holds just the cards that it lists.
  static Deck parse(std::string_view text);

  [[nodiscard]] const NumberList& numbers() const { return numbers_; }
  /// Of `numbers()[index]`; `limits::hand_size` where there is no limit.
  [[nodiscard]] std::size_t copies(std::uint64_t index) const {
    return copies_[numbers_.range_of(index)];
  }

 private:
  NumberList numbers_;
  std::vector<std::size_t> copies_;  ///< for each range
};

/// Hands, one after another. A copy goes on from the same place.
class Family {
 public:
  enum class Kind : std::uint8_t { one, multisets, sequences, repeats };

  explicit Family(Hand only);
  /// Every different hand of `size`, or every sequence under `Order::given`. They come in
  /// dictionary order, so that neighbours share most of their numbers.
  static Family deal(Deck deck, std::size_t size, Order order);
  /// `n n n` for each `n` of the deck.
  static Family repeat(Deck deck, std::size_t size);

  /// How many hands there are in all: at least 1 and at most `limits::family_puzzles`.
  [[nodiscard]] std::uint64_t size() const { return size_; }
  [[nodiscard]] Kind kind() const { return kind_; }
  /// Empty for `Kind::one`.
  [[nodiscard]] const Deck& deck() const { return deck_; }
  [[nodiscard]] std::size_t hand_size() const { return hand_.size(); }
  /// False after the last.
  bool next(Hand& hand);
  /// A function that gives another hand for each index below `size()`, for one thread at a time.
  [[nodiscard]] std::function<Hand(std::uint64_t)> index() const;

 private:
  Family(Kind kind, Deck deck, std::size_t hand_size, std::uint64_t size);
  bool fill(std::size_t place, std::uint64_t lowest);
  void advance();

  Kind kind_ = Kind::one;
  Deck deck_;
  Hand hand_;
  std::vector<std::uint64_t> picks_;  ///< the hand, as indices into the deck
  std::uint64_t size_ = 1;
  std::uint64_t dealt_ = 0;
};

}  // namespace numgrove
