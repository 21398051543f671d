#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

namespace numgrove::test {

/// Each target defines this. An `InputError` is its own to catch.
void fuzz(std::string_view text);

inline void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "does not hold: %s\n", what);
  std::abort();
}

/// Uses up the first byte to pick one of `count` cases.
inline std::size_t take_choice(std::string_view& text, std::size_t count) {
  if (text.empty()) return 0;
  const std::size_t choice = static_cast<unsigned char>(text.front()) % count;
  text.remove_prefix(1);
  return choice;
}

}  // namespace numgrove::test

// NOLINTNEXTLINE(misc-definitions-in-headers): each target is a program of one source file
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  numgrove::test::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
