// Random numbers, and stratified samples of an array.
#pragma once

#include <cstddef>
#include <cstdint>

namespace unboxed {

// A linear congruential generator with Knuth's MMIX constants. Seeds are fixed, so a call is repeatable; an
// input built against them only reaches a fallback with the same bound.
class Random {
 public:
  explicit Random(uint64_t seed) : state_(seed * 0x9E3779B97F4A7C15) {}

  uint64_t next() {
    state_ = state_ * 6364136223846793005 + 1442695040888963407;
    return state_ ^ state_ >> 32;
  }

  // Returns an integer from 0 to below `bound`, which is at most 2^32.
  size_t below(size_t bound) { return size_t((next() >> 32) * bound >> 32); }

 private:
  uint64_t state_;
};

// Samples `count` of `n` positions, as one run of `kRun` neighbours from a random place in each of equal
// strata, and calls `f(i, start)` for the i-th run. `count` is a multiple of `kRun`, and at most `n`. Strata
// make sorted and periodic inputs no worse than random ones.
template <size_t kRun, class F>
void forEachSampleRun(size_t n, Random& random, size_t count, const F& f) {
  // The step is in 32.32 fixed point, so that the strata reach the end without a division each.
  const uint64_t step = (uint64_t{n} << 32) / (count / kRun);
  const size_t starts = size_t(step >> 32) - kRun + 1;
  Random own = random;
  for (size_t i = 0; i < count / kRun; i++) f(i, size_t(step * i >> 32) + own.below(starts));
  random = own;
}

// Fills `samples` with the runs of `data` that `forEachSampleRun` chooses. The loop does nothing else, so
// that many of its cache misses overlap.
template <size_t kRun, class Element, class K>
void drawSamples(const Element* data, size_t n, Random& random, K* samples, size_t count) {
  forEachSampleRun<kRun>(n, random, count, [=](size_t i, size_t start) {
    for (size_t j = 0; j < kRun; j++) samples[i * kRun + j] = data[start + j];
  });
}

}  // namespace unboxed
