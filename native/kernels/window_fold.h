// The arguments of the kernel that folds every window of one size.
#pragma once

#include <cstddef>
#include <cstdint>

namespace unboxed {

// The kernel folds this many runs of windows at a time, whatever the width of a register, and reads this many
// values of each run at a time. A few such blocks must fit the first-level cache. Both numbers fix the last
// bits of a sum or a variance.
constexpr size_t kFoldedRuns = 8, kFoldedRows = 128;

struct WindowFold {
  // The extremes are only for doubles of which none is NaN or -0.
  enum Kind { kMinimum, kMaximum, kSum, kMean, kVariance } kind;
  double ddof;
  const double* values;
  // There are `count` windows of `size` values each. `size` is at least 2, and more than `ddof`.
  size_t size, count;
  double* out;
  // Scratch of `checkpointBytes(size)`.
  void* checkpoints;
  // Unless this is null, the mean of each window divides its sum by its count here, and not by `size`.
  const double* counts = nullptr;
};

// A fold's state is at most four doubles.
static constexpr size_t checkpointBytes(size_t size) {
  return (size / kFoldedRows + 1) * kFoldedRuns * 4 * sizeof(double);
}

// The successive windows that are folded from one split. Those of a variance all share a third of their
// values, whose mean is their pivot.
static constexpr size_t windowsInRun(WindowFold::Kind kind, size_t size) {
  return kind == WindowFold::kVariance && size > 3 ? size - (size - 1) / 3 : size - 1;
}

}  // namespace unboxed
