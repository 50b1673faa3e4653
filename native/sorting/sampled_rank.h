// How far a rank in a sample may lie from the rank in the data that it estimates.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>

namespace unboxed {

// Of `samples` random keys, the number below the data's quantile at `fraction` is binomial. Returns `sigmas`
// standard deviations of that number, plus `slack` for fractions near 0 and 1, where its tail is longer.
inline double rankMargin(double samples, double fraction, double sigmas, double slack) {
  return sigmas * std::sqrt(samples * fraction * (1 - fraction)) + slack;
}

struct SampleRanks {
  size_t low, high;
};

// Two ranks in a sample of at least one key, whose keys likely enclose the data's quantile at `fraction`.
inline SampleRanks sampleRanksAround(size_t samples, double fraction, double sigmas) {
  const double expected = fraction * double(samples), last = double(samples - 1);
  const double margin = rankMargin(double(samples), fraction, sigmas, 1);
  return {size_t(std::clamp(expected - margin, 0.0, last)), size_t(std::min(expected + margin, last))};
}

}  // namespace unboxed
