// Checks a vector of weights.
#pragma once

#include <algorithm>
#include <cstring>

#include "columns/doubles.h"
#include "columns/tuning.h"
#include "quantiles/weights.h"
#include "runtime/parallel.h"

namespace unboxed {

// Whether no weight is negative, -0, infinite, NaN or above `limit`. Read as unsigned integers, the bits of
// all such weights exceed those of the limit.
inline bool areAtMost(const Context& context, const double* weights, size_t n, double limit) {
  const auto order = Order<int64_t>::of(Type::kUint64, true);
  int64_t bits;
  std::memcpy(&bits, &limit, sizeof bits);
  return context.simd->kernels64.least(reinterpret_cast<const int64_t*>(weights), n, order) >=
         order.key(bits);
}

// The position of the first weight that is not valid, or their number.
inline size_t firstInvalidWeight(const Context& context, Weighting weighting, Span weights) {
  const bool areCounts = weighting == Weighting::kCounts;
  const double limit = areCounts ? double(kMostValues) : std::numeric_limits<double>::max();
  const auto firstIn = [&](size_t begin, size_t end) {
    double room[kBlock<double>];
    for (size_t position = begin, count; position < end; position += count) {
      count = std::min(kBlock<double>, end - position);
      const double* block = readDoubles(context, weights.slice(position, count), room);
      if (!(areCounts && isFloat(weights.type)) && areAtMost(context, block, count, limit)) continue;
      for (size_t i = 0; i < count; i++) {
        if (!isValidWeight(weighting, block[i])) return position + i;
      }
    }
    return weights.size;
  };
  size_t firsts[kMostThreads];
  const size_t threads = threadsFor(context, weights.bytes());
  forEachShare(threads, weights.size,
               [&](size_t thread, size_t begin, size_t end) { firsts[thread] = firstIn(begin, end); });
  return *std::min_element(firsts, firsts + threads);
}

}  // namespace unboxed
