#pragma once

#include <cstdint>

namespace numgrove {

/// Folds `word` into `seed`, with every input bit reaching every output bit.
constexpr std::uint64_t mix(std::uint64_t seed, std::uint64_t word) {
  __extension__ using Wide = unsigned __int128;
  const Wide product =
      Wide{(seed * 0xD6E8FEB86659FD93U + word) ^ 0x2D358DCCAA6C78A5U} * 0x9E3779B97F4A7C15U;
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64U);
}

}  // namespace numgrove
