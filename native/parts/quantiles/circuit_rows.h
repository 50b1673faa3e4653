#pragma once

#include <algorithm>
#include <memory>

#include "base/scratch_buffer.h"
#include "parts/cuts/values.h"
#include "parts/quantiles/circuit.h"
#include "runtime/context.h"

namespace unboxed::parts {

// The rows that circuits run on. They are filled with cells, and are read through `withBetween`.
class CircuitRows {
 public:
  // No row straddles more cache lines than it must. Lanes that are not filled hold zero, or an older cell.
  int64_t* prepare(const Circuit& circuit) {
    if (circuit.size <= size_) return rows_;
    size_t bytes = circuit.size * sizeof *rows_ + kCacheLine;
    void* memory = memory_.reserve(bytes);
    rows_ = static_cast<int64_t*>(std::align(kCacheLine, circuit.size * sizeof *rows_, memory, bytes));
    std::fill_n(rows_, size_ = circuit.size, 0);
    return rows_;
  }

  // The first `inputs` cells of the rows are some of `values`.
  void run(const Context& context, const Circuit& circuit, size_t inputs, const Values& values) const {
    const InstructionSet& simd = *context.simd;
    if (values.arePlain) return simd.runGatesOnDoubles(circuit.gates.data(), circuit.gates.size(), rows_);
    simd.kernels64.encode(rows_, inputs, values.order(), rows_);
    simd.runGatesOnKeys(circuit.gates.data(), circuit.gates.size(), rows_);
  }

 private:
  ScratchBuffer<char> memory_;
  int64_t* rows_ = nullptr;
  size_t size_ = 0;
};

// Calls `f` with a function of two outputs of a circuit, which gives the point `fraction` of the way between
// them. The common fractions get loops of their own.
template <class F>
void withBetween(const Values& values, double fraction, const F& f) {
  if (!values.arePlain) {
    f([=, type = values.type](int64_t low, int64_t high) { return betweenKeys(type, low, high, fraction); });
  } else if (fraction == 0) {
    f([](int64_t low, int64_t) { return bitCast<double>(low); });
  } else if (fraction == 0.5) {
    f([](int64_t low, int64_t high) { return meanOfTwo(bitCast<double>(low), bitCast<double>(high)); });
  } else {
    f([=](int64_t low, int64_t high) {
      return between(bitCast<double>(low), bitCast<double>(high), fraction);
    });
  }
}

}  // namespace unboxed::parts
