// Runs a sorting network on elements of any type, and turns its outputs into quantiles.
#pragma once

#include <algorithm>
#include <memory>

#include "base/scratch_buffer.h"
#include "parts/cuts/values.h"
#include "parts/quantiles/network.h"
#include "runtime/context.h"

namespace unboxed::parts {

// The memory that networks run in. The caller fills its rows with elements, and reads the outputs through
// `withBetween`.
class NetworkRows {
 public:
  // Returns the rows for `network`, aligned to a cache line. A lane that the caller does not fill holds zero,
  // or an older element.
  int64_t* prepare(const Network& network) {
    if (network.size <= size_) return rows_;
    size_t bytes = network.size * sizeof *rows_ + kCacheLine;
    void* memory = memory_.reserve(bytes);
    rows_ = static_cast<int64_t*>(std::align(kCacheLine, network.size * sizeof *rows_, memory, bytes));
    std::fill_n(rows_, size_ = network.size, 0);
    return rows_;
  }

  // Runs `network`, once the first `inputs` places of the rows have been filled from `values`.
  void run(const Context& context, const Network& network, size_t inputs, const Values& values) const {
    const InstructionSet& simd = *context.simd;
    if (values.arePlain)
      return simd.runComparatorsOnDoubles(network.comparators.data(), network.comparators.size(), rows_);
    simd.kernels64.encode(rows_, inputs, values.order(), rows_);
    simd.runComparatorsOnKeys(network.comparators.data(), network.comparators.size(), rows_);
  }

 private:
  ScratchBuffer<char> memory_;
  int64_t* rows_ = nullptr;
  size_t size_ = 0;
};

// Calls `f` with a function of two outputs of a network, which gives the point `fraction` of the way between
// them. The common fractions get loops of their own.
template <class F>
void withBetween(const Values& values, Fraction fraction, const F& f) {
  if (!values.arePlain) {
    f([=, type = values.type](int64_t low, int64_t high) { return betweenKeys(type, low, high, fraction); });
  } else if (fraction.upper == 0) {
    f([](int64_t low, int64_t) { return bitCast<double>(low); });
  } else if (fraction.upper == 0.5) {
    f([](int64_t low, int64_t high) { return meanOfTwo(bitCast<double>(low), bitCast<double>(high)); });
  } else {
    f([=](int64_t low, int64_t high) {
      return between(bitCast<double>(low), bitCast<double>(high), fraction);
    });
  }
}

}  // namespace unboxed::parts
