#include "machine.hpp"

#include <sched.h>
#include <sys/resource.h>

#include <algorithm>
#include <thread>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace numgrove::cli {

unsigned usable_cores() {
#ifdef __linux__
  cpu_set_t cores;
  if (sched_getaffinity(0, sizeof cores, &cores) == 0)
    return static_cast<unsigned>(CPU_COUNT(&cores));
#endif
  return std::max(std::thread::hardware_concurrency(), 1U);
}

unsigned make_room_for_threads(unsigned wanted) {
  rlimit cap{};
  if (getrlimit(RLIMIT_AS, &cap) != 0 || cap.rlim_cur == RLIM_INFINITY) return wanted;
  // A stack reserves 8 MiB and a heap 64 MiB. Each kind may have an eighth of the cap.
  const auto fitting = [&](rlim_t mebibytes) {
    return static_cast<unsigned>(
        std::clamp<rlim_t>(cap.rlim_cur / 8 / (mebibytes << 20U) + 1, 1, wanted));
  };
#ifdef __GLIBC__
  mallopt(M_ARENA_MAX, static_cast<int>(fitting(64)));
#endif
  return fitting(8);
}

}  // namespace numgrove::cli
