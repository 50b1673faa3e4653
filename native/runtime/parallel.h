// Fork and join. Threads live only inside a call, so none can keep the process alive or outlast a worker.
#pragma once

#include <algorithm>
#include <exception>
#include <mutex>
#include <new>
#include <thread>

#include "runtime/context.h"
#include "runtime/tuning.h"

namespace unboxed {

#ifdef __wasm__
// WebAssembly has one thread, and so nothing to lock.
constexpr size_t kMostThreads = 1;

struct Mutex {
  void lock() {}
  void unlock() {}
};

template <class Here, class There>
void both(const Here& here, const There& there) {
  there();
  here();
}
#else
// This limit bounds the per-thread state that algorithms keep on the stack.
constexpr size_t kMostThreads = 64;

using Mutex = std::mutex;

// Runs two tasks, at the same time if a thread can be started. Neither task may throw.
template <class Here, class There>
void both(const Here& here, const There& there) {
  std::thread helper;
  try {
    helper = std::thread(there);
  } catch (const std::exception&) {
    there();
  }
  here();
  if (helper.joinable()) helper.join();
}
#endif

// Returns how many threads are worth starting for `work`, if each needs at least `workPerThread`.
inline size_t threadsFor(const Context& context, size_t work, size_t workPerThread = kBytesPerThread) {
  return std::max<size_t>(1, std::min({work / workPerThread, context.threads, kMostThreads}));
}

// Runs `task(i)` for each i from `first` to before `last`, each on a thread of its own.
template <class Task>
void inParallel(size_t first, size_t last, const Task& task) {
  if (last - first == 1) return task(first);
  const size_t middle = first + (last - first) / 2;
  both([&] { inParallel(first, middle, task); }, [&] { inParallel(middle, last, task); });
}

// Runs `count` tasks that may run out of memory, each on a thread of its own. If any does, this throws
// std::bad_alloc once all have ended.
template <class Task>
void allocatingInParallel(size_t count, const Task& task) {
#ifdef __wasm__
  inParallel(0, count, task);
#else
  std::atomic<bool> failed{false};
  inParallel(0, count, [&](size_t i) {
    try {
      task(i);
    } catch (const std::bad_alloc&) {
      failed = true;
    }
  });
  if (failed) throw std::bad_alloc();
#endif
}

// Returns where share `i` begins, when `n` items are divided evenly among `threads`.
inline size_t shareBegin(size_t n, size_t threads, size_t i) { return size_t(uint64_t{n} * i / threads); }

// Divides `n` items evenly among `threads`, and runs `task(thread, begin, end)` on the share of each.
template <class Task>
void forEachShare(size_t threads, size_t n, const Task& task) {
  if (threads == 1) return task(0, 0, n);
  inParallel(0, threads,
             [&](size_t i) { task(i, shareBegin(n, threads, i), shareBegin(n, threads, i + 1)); });
}

}  // namespace unboxed
