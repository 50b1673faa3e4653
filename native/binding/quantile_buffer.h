// A quantile buffer is an array of doubles that carries probabilities in and quantiles out, after the fields
// of an `Outcome`. One array for all three keeps a short call cheap. lib/statistics/quantile-buffer.ts is the
// other end.
#pragma once

#include "binding/jobs.h"
#include "quantiles/request.h"

namespace unboxed {

constexpr size_t kOutcomeFields = 4;

struct QuantileBuffer {
  double* cells;
  Quantiles quantiles;

  // Reads three arguments: a method, the number of probabilities, and the array.
  static QuantileBuffer read(Arguments& in, bool omitsNans) {
    const Method method = Method(in.below(kMethodCount));
    const size_t count = in.below(kMaxLength);
    const Span span = in.span(Type::kFloat64);
    in.require(span.size >= uint64_t{kOutcomeFields} + count, "the quantile buffer is too short");
    // The probabilities are checked after they are copied, since another thread may write to the array.
    const double* ps = span.as<double>() + kOutcomeFields;
    QuantileBuffer buffer = {span.as<double>(), {{ps, ps + count}, method, omitsNans}};
    for (double p : buffer.quantiles.ps) in.require(p >= 0 && p <= 1, "a probability is out of range");
    return buffer;
  }
};

inline void storeOutcome(const Outcome& outcome, double* head) {
  head[0] = outcome.numbers, head[1] = outcome.nans;
  head[2] = outcome.unsafeInteger, head[3] = outcome.invalidWeight;
}

// Returns a new quantile buffer as the result of a job. `find(out)` stores its `count` quantiles.
template <class Find>
Result quantileResult(size_t count, const Find& find) {
  const auto buffer = std::make_shared<OwnedSpan>(Type::kFloat64, kOutcomeFields + count);
  double* cells = buffer->span.template as<double>();
  storeOutcome(find(cells + kOutcomeFields), cells);
  return {buffer->span, buffer};
}

}  // namespace unboxed
