#pragma once

#include <fmt/format.h>

#include <charconv>
#include <concepts>
#include <cstddef>
#include <cstring>
#include <string_view>

namespace numgrove {

/// Text that is built from many short pieces. Unlike a string's, its appends are inlined.
class TextBuffer {
 public:
  TextBuffer() = default;
  TextBuffer(const TextBuffer& other) { *this += other.view(); }
  TextBuffer(TextBuffer&&) = default;
  TextBuffer& operator=(TextBuffer&&) = default;

  [[gnu::always_inline]] TextBuffer& operator+=(char byte) {
    bytes_.push_back(byte);
    return *this;
  }
  [[gnu::always_inline]] TextBuffer& operator+=(std::string_view text) {
    if (!text.empty()) std::memcpy(extend(text.size()), text.data(), text.size());
    return *this;
  }
  void append_integer(std::integral auto value) {
    constexpr std::size_t most_digits = 20;
    char* const start = extend(most_digits);
    bytes_.resize(static_cast<std::size_t>(std::to_chars(start, start + most_digits, value).ptr -
                                           bytes_.data()));
  }

  [[nodiscard]] std::string_view view() const { return {bytes_.data(), bytes_.size()}; }
  [[nodiscard]] std::size_t size() const { return bytes_.size(); }
  void clear() { bytes_.clear(); }

 private:
  [[gnu::always_inline]] char* extend(std::size_t count) {
    const std::size_t start = bytes_.size();
    bytes_.resize(start + count);
    return bytes_.data() + start;
  }

  fmt::memory_buffer bytes_;
};

}  // namespace numgrove
