#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <optional>

namespace numgrove {

/// What the machine, the process's limits and its container allow.
std::size_t available_memory();

/// The resident size of the process, or 0 where the system does not tell.
std::size_t memory_in_use();

/// 4 GiB or half of what the process may use, whichever is less.
std::size_t default_memory_limit();

/// What a search may spend.
struct Resources {
  /// For one puzzle. They start only once it has proved large.
  unsigned threads = 1;
  /// For each puzzle.
  std::optional<std::chrono::nanoseconds> time = {};
  /// Bytes, for the whole process; `default_memory_limit()` if not given.
  std::optional<std::size_t> memory = {};
  /// If set, searches add their steps to it as they go, so that another thread can show progress.
  std::atomic<std::uint64_t>* steps = nullptr;
};

/// Why a search ended.
enum class Stop : std::uint8_t { finished, time_limit, memory_limit };

}  // namespace numgrove
