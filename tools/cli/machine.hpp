#pragma once

namespace numgrove::cli {

/// The cores that this process may run on, which in a container are fewer than the machine has.
unsigned usable_cores();

/// Under a cap on address space (`ulimit -v`), keeps threads from reserving what the work needs.
/// Returns how many of the `wanted` threads to use.
unsigned make_room_for_threads(unsigned wanted);

}  // namespace numgrove::cli
