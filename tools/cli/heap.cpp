// The command's `operator new`. Page faults can take a fifth of a large search, so once blocks get
// large, it asks for huge pages. A small puzzle never pays for one.

#include <sys/mman.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <new>

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE) && !defined(NUMGROVE_SANITIZED)

#include <malloc.h>

namespace {

constexpr std::size_t huge_page = std::size_t{2} << 20U;
constexpr std::size_t heap_step = 4 * huge_page;
/// A larger block gets a mapping of its own.
constexpr std::size_t largest_kept = 4 * heap_step;
/// What a thread allocates between two requests.
constexpr std::size_t advice_interval = std::size_t{384} << 10U;

/// Freed blocks stay in the heap, whose pages are already there, unless they are very large.
void keep_heap() {
  mallopt(M_TOP_PAD, heap_step);
  mallopt(M_MMAP_THRESHOLD, largest_kept);
  mallopt(M_TRIM_THRESHOLD, 2 * largest_kept);
}

void advise_huge_pages(void* block, std::size_t bytes) {
  thread_local char* advised_from = nullptr;
  thread_local char* advised_to = nullptr;
  char* const from = static_cast<char*>(block) - reinterpret_cast<std::uintptr_t>(block) % 4096;
  if (from >= advised_from && from + bytes + huge_page <= advised_to) return;
  // Until the heap has grown that far this fails, but holds for the part that is there.
  if (madvise(from, bytes + heap_step / 2, MADV_HUGEPAGE) != 0) return;
  char* const to = from + bytes + heap_step / 2;
  const bool adjoins = from <= advised_to && to >= advised_from;
  advised_from = adjoins ? std::min(from, advised_from) : from;
  advised_to = adjoins ? std::max(to, advised_to) : to;
}

/// Gets a thread's heap ready for huge pages. Otherwise it would grow a small page at a time, and a
/// stretch that has one small page can have no huge one.
class HeapOpening {
 public:
  HeapOpening() {
    [[maybe_unused]] static const bool is_kept = (keep_heap(), true);
    constexpr std::size_t room = largest_kept - huge_page;
    void* const rest_of_heap = std::malloc(room);
    if (rest_of_heap == nullptr) return;
    advise_huge_pages(rest_of_heap, room - heap_step / 2);
    const std::size_t gap = huge_page - reinterpret_cast<std::uintptr_t>(rest_of_heap) % huge_page;
    std::free(rest_of_heap);
    filler_ = std::malloc(gap);
  }
  HeapOpening(const HeapOpening&) = delete;
  HeapOpening& operator=(const HeapOpening&) = delete;
  ~HeapOpening() { std::free(filler_); }

 private:
  void* filler_ = nullptr;  ///< Never touched, it takes the rest of the stretch that is in use.
};

}  // namespace

void* operator new(std::size_t bytes) {
  thread_local std::size_t allocated = 0;
  const bool is_due = (allocated += bytes) >= advice_interval;
  if (is_due) {
    thread_local const HeapOpening opening;
    allocated = 0;
  }
  void* const block = std::malloc(bytes);
  if (block == nullptr) throw std::bad_alloc{};
  if (is_due) advise_huge_pages(block, bytes);
  return block;
}

void operator delete(void* block) noexcept { std::free(block); }
void operator delete(void* block, std::size_t /*bytes*/) noexcept { std::free(block); }

#endif
