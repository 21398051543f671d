#pragma once

#include <vector>

#include "numgrove/answer/crew.hpp"
#include "numgrove/support/hash_index.hpp"

namespace numgrove {

/// Turns what a crew has found into one list: a line for each class, simplest first.
class Lister {
 public:
  explicit Lister(Crew& crew) : crew_{crew} {}

  /// Fills in `count`, `solutions` and `keys`.
  void list(const Plan& plan, const Request& request, Answer& answer);

 private:
  /// Finds repeats, and keeps its memory for the next puzzle.
  class Repeats {
   public:
    template <class Item, class Better>
    void drop(std::span<const std::unique_ptr<Worker>> workers, std::vector<Item> Worker::* items,
              Better better);

   private:
    struct Place {
      std::uint32_t worker;
      std::uint32_t index;
    };

    HashIndex index_;
    std::vector<Place> kept_;
    std::vector<std::vector<char>> beaten_;  // for each worker and item
  };

  /// Of the items with one key, whichever worker has them, leaves only the one that is `better`.
  template <class Item, class Better>
  void keep_one_of_each(std::vector<Item> Worker::* items, Better better);
  void choose_witnesses();
  /// Drops lines that cannot be among the `limit` simplest.
  static void narrow(Worker& worker, std::size_t limit);
  void write(const Request& request, std::size_t limit, Answer& answer);

  Crew& crew_;
  std::vector<Repeats> repeats_;  // one for each worker
};

}  // namespace numgrove
