#pragma once

#include <atomic>
#include <cstdint>
#include <mutex>
#include <string_view>
#include <thread>

namespace numgrove::cli {

/// Writes whole lines to standard error.
void write_error(std::string_view lines);

/// Prints `numgrove: message` as a line on standard error.
void tell(std::string_view message);

/// Erases the progress line, and keeps it away for as long as the lock is held.
[[nodiscard]] std::unique_lock<std::mutex> hide_progress();

/// Erases the progress line, if there is one. Safe in a signal handler.
void erase_progress();

/// For when a person types the input, whom a progress line would disturb.
void forbid_progress();

/// While it lives, and once a second has passed, shows these counts on a terminal's standard error.
class Progress {
 public:
  /// `unit` is plural. `total` is 0 where it is not known.
  explicit Progress(std::string_view unit, std::uint64_t total = 0);

  std::atomic<std::uint64_t> done = 0;
  std::atomic<std::uint64_t> steps = 0;  ///< for `Resources::steps`

 private:
  void show(const std::stop_token& stop, std::string_view unit, std::uint64_t total) const;

  std::jthread thread_;
};

}  // namespace numgrove::cli
