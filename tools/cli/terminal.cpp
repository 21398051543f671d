#include "terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <string>
#include <system_error>

namespace numgrove::cli {

namespace {

std::mutex terminal_mutex;
std::atomic<bool> progress_shown = false;
std::atomic<bool> progress_forbidden = false;

void write_to_terminal(std::string_view text) {
  // There is nowhere left to report that standard error failed.
  [[maybe_unused]] const auto written = ::write(STDERR_FILENO, text.data(), text.size());
}

/// `950`, `12.3 million`.
std::string rounded_count(std::uint64_t count) {
  const double millions = static_cast<double>(count) / 1e6;
  if (millions < 1) return std::to_string(count);
  return millions < 1000 ? fmt::format("{:.1f} million", millions)
                         : fmt::format("{:.1f} billion", millions / 1000);
}

}  // namespace

void write_error(std::string_view lines) {
  const auto hidden = hide_progress();
  write_to_terminal(lines);
}

void tell(std::string_view message) { write_error(fmt::format("numgrove: {}\n", message)); }

std::unique_lock<std::mutex> hide_progress() {
  std::unique_lock lock{terminal_mutex};
  erase_progress();
  return lock;
}

void erase_progress() {
  if (progress_shown.exchange(false)) write_to_terminal("\r\x1B[K");
}

void forbid_progress() { progress_forbidden = true; }

Progress::Progress(std::string_view unit, std::uint64_t total) {
  if (progress_forbidden || isatty(STDERR_FILENO) == 0) return;
  try {
    thread_ =
        std::jthread{[this, unit, total](const std::stop_token& stop) { show(stop, unit, total); }};
  } catch (const std::system_error&) {
    forbid_progress();
  }
}

void Progress::show(const std::stop_token& stop, std::string_view unit, std::uint64_t total) const {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::condition_variable_any alarm;
  std::unique_lock lock{terminal_mutex};
  for (auto pause = 1000ms;
       !alarm.wait_for(lock, stop, pause, [&] { return stop.stop_requested(); }); pause = 200ms) {
    std::string line = fmt::format("\r{} s", (std::chrono::steady_clock::now() - start) / 1s);
    if (total == 0) line += fmt::format(", {} {}", rounded_count(done), unit);
    if (total > 1)
      line += fmt::format(", {}% of {} {}", done * 100 / total, rounded_count(total), unit);
    if (steps != 0) line += fmt::format(", {} steps", rounded_count(steps));
    progress_shown = true;
    write_to_terminal(line + "\x1B[K");
  }
  erase_progress();
}

}  // namespace numgrove::cli
