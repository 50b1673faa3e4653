// A sheet is an array of doubles that carries probabilities in and quantiles out, after a head for the
// outcome. One array for all three keeps a short call cheap. lib/statistics/sheet.ts is the other end.
#pragma once

#include "binding/jobs.h"
#include "quantiles/request.h"

namespace unboxed {

constexpr size_t kSheetHead = 4;

struct Sheet {
  double* cells;
  Quantiles quantiles;

  // Takes a method, the number of probabilities, and the array.
  static Sheet read(Arguments& in, bool omitsNans) {
    const Method method = Method(in.below(kMethodCount));
    const size_t count = in.below(kMaxLength);
    const Span span = in.span(Type::kFloat64);
    in.require(span.size >= uint64_t{kSheetHead} + count, "the sheet is too short");
    // The copy is what is checked, since the array may be shared.
    const double* ps = span.as<double>() + kSheetHead;
    Sheet sheet = {span.as<double>(), {{ps, ps + count}, method, omitsNans}};
    for (double p : sheet.quantiles.ps) in.require(p >= 0 && p <= 1, "a probability is out of range");
    return sheet;
  }
};

inline void storeOutcome(const Outcome& outcome, double* head) {
  head[0] = outcome.numbers, head[1] = outcome.nans;
  head[2] = outcome.unsafeInteger, head[3] = outcome.invalidWeight;
}

// A new sheet, whose `count` quantiles `find(out)` stores.
template <class Find>
Result resultSheet(size_t count, const Find& find) {
  const auto sheet = std::make_shared<Buffer>(Type::kFloat64, kSheetHead + count);
  double* cells = sheet->span.template as<double>();
  storeOutcome(find(cells + kSheetHead), cells);
  return {sheet->span, sheet};
}

}  // namespace unboxed
