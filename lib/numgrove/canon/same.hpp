#pragma once

#include <cstdint>

namespace numgrove {

/// When two solutions count as one, strictest first.
enum class Same : std::uint8_t { tree, algebraic, human };

}  // namespace numgrove
