// Inputs built against our own sampling, and counts of the keys that kernels read on them.
#include "kernels/simd/dispatch.h"
#include "ordering/ordering.h"
#include "search/order_statistics.h"
#include "test/native/ordering/against_model.h"
#include "test/native/suites/suites.h"
#include "test/native/support/patterns.h"
#include "test/native/support/spy.h"

namespace unboxed::test {
namespace {

using Keys = std::vector<int64_t>;
using Operation = void (*)(const Context& context, Span keys);

Span spanOf(Keys& keys) { return {Type::kInt64, keys.data(), keys.size()}; }

// A key's value is in its upper half, and its first position in the lower.
Keys shuffledKeys(size_t n, Dice& dice) {
  constexpr int64_t kHigh = 1 << 30;
  Keys keys(n);
  std::iota(keys.begin(), keys.end(), kHigh);
  std::shuffle(keys.begin(), keys.end(), dice);
  for (size_t i = 0; i < n; i++) keys[i] = keys[i] << 32 | int64_t(i);
  return keys;
}

// After McIlroy, "A Killer Adversary for Quicksort" (1999). Runs the operation, and makes each key that it
// samples less than all that it has not. Samples are the keys that reach a kernel from outside the input.
Keys killerOf(Operation operation, const InstructionSet& simd, const Keys& shuffled) {
  Keys killer = shuffled, working = shuffled;
  int64_t lowered = 0;
  const Spy spy(simd, [&](Spy::Kernel kernel, int64_t* keys, size_t n) {
    const bool inInput = !std::less()(keys, working.data()) && std::less()(keys, &working.back() + 1);
    for (size_t i = 0; i < n; i++) {
      const size_t position = uint32_t(keys[i]);
      // The ends that a bracket adds to its samples are no keys of ours.
      if (keys[i] == kLeast<int64_t> || keys[i] == kGreatest<int64_t>) continue;
      if (!inInput && kernel != Spy::Kernel::kSieve && killer[position] == shuffled[position])
        killer[position] = ++lowered << 32 | int64_t(position);
      keys[i] = killer[position];
    }
  });
  operation({&spy.simd}, spanOf(working));
  return killer;
}

struct Cost {
  double readsPerKey;
  size_t stackBytes;
};

uintptr_t stackPosition() { return reinterpret_cast<uintptr_t>(__builtin_frame_address(0)); }

Cost costOf(Operation operation, const InstructionSet& simd, Keys keys) {
  const uintptr_t top = stackPosition();
  size_t reads = 0, depth = 0;
  const Spy spy(simd, [&](Spy::Kernel, int64_t*, size_t n) {
    reads += n;
    depth = std::max(depth, top - stackPosition());
  });
  operation({&spy.simd}, spanOf(keys));
  return {double(reads) / double(keys.size()), depth};
}

struct Case {
  const char* name;
  Operation operation;
  // Reads per key, or per key and level of a perfect sort. The least for a killer shows that it has defeated
  // the samples, and so that a fallback did the work: before that, a sort may read each key twice a level.
  bool perLevel;
  double mostForRandom, leastForKiller, mostForKiller;
};

constexpr Case kCases[] = {
    {"select", [](const Context& c, Span keys) { selectRank(c, keys, keys.size / 2, false, {}); }, false, 2.1,
     6, 10},
    {"sort", [](const Context& c, Span keys) { sortPrefix(c, keys, keys.size, false, {}); }, true, 1, 2.25,
     5.5},
    {"ranks",
     [](const Context& c, Span keys) {
       int64_t median;
       findRank(c, keys, keys.size / 2, {keys.type, &median, 1});
     },
     false, 1.7, 4, 9},
};

// A thread has as little as 128 kB, under musl.
constexpr size_t kMostStackBytes = 64 << 10;

}  // namespace

size_t worstCases(const Settings& settings) {
  // A fixed seed, since one random input in hundreds needs a second pass.
  Dice dice(1);
  size_t inputs = 0;
  for (const InstructionSet* simd : availableInstructionSets()) {
    for (size_t n = 1 << 15; n <= std::max<size_t>((1 << 19) / settings.thinning, 1 << 15); n *= 4) {
      for (const Case& each : kCases) {
        const Keys shuffled = shuffledKeys(n, dice), killer = killerOf(each.operation, *simd, shuffled);
        const Cost usual = costOf(each.operation, *simd, shuffled),
                   worst = costOf(each.operation, *simd, killer);
        subject = std::string(each.name) + " of " + std::to_string(n) + " keys on " + simd->name +
                  ", which reads each " + std::to_string(usual.readsPerKey) + " times if random and " +
                  std::to_string(worst.readsPerKey) + " at worst";
        const double levels = each.perLevel ? std::log2(double(n)) : 1;
        CHECK(usual.readsPerKey <= each.mostForRandom * levels);
        CHECK(worst.readsPerKey >= each.leastForKiller * levels);
        CHECK(worst.readsPerKey <= each.mostForKiller * levels);
        CHECK(worst.stackBytes <= kMostStackBytes);
        checkAgainstModel({simd}, Model(Type::kInt64, {killer.begin(), killer.end()}),
                          {n / 2, 100, {}, false, Guard::kBack});
        inputs++;
      }
    }
  }
  return inputs;
}

}  // namespace unboxed::test
