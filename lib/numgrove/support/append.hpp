#pragma once

#include <algorithm>
#include <string>
#include <string_view>

namespace numgrove {

/// Grows the string once for all pieces, which for short ones is far faster than `+=` on each.
template <class... Pieces>
[[gnu::always_inline]] inline void append_all(std::string& out, const Pieces&... pieces) {
  const std::size_t start = out.size();
  out.append((std::string_view{pieces}.size() + ...), ' ');
  char* next = out.data() + start;
  ((next = std::ranges::copy(std::string_view{pieces}, next).out), ...);
}

}  // namespace numgrove
