#pragma once

#include <stdexcept>

namespace numgrove {

/// Bad input. The message names the cause, the place and, where it can, what would help.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace numgrove
