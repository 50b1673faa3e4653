// The median of every window of 3, 5 or 7 doubles. So few fit the registers, and need no interleaving:
// loads that begin one element apart already hold a window in each lane.
#pragma once

#include "kernels/row_network.h"

namespace unboxed {
namespace {

template <class S, unsigned kSize>
class ShortMedians {
  static constexpr NetworkPlan<8, 1> kPlan{};

  // Rows past the window would hold the greatest keys, and never move.
  template <size_t kStep>
  static UNBOXED_INLINE void apply([[maybe_unused]] VecOf<S>* rows) {
    constexpr Step step = kPlan.steps[kStep];
    if constexpr (step.b < kSize) putInOrder<S, true>(rows[step.a], rows[step.b]);
  }

  // The compiler drops the comparisons that the middle row does not need.
  template <size_t... kRow, size_t... kStep>
  static UNBOXED_INLINE VecOf<S> mediansAt(const int64_t* elements, std::index_sequence<kRow...>,
                                           std::index_sequence<kStep...>) {
    VecOf<S> rows[] = {S::load(elements + kRow)...};
    (apply<kStep>(rows), ...);
    return rows[kSize / 2];
  }

 public:
  static void slide(const int64_t* elements, size_t count, int64_t* out) {
    for (size_t next = 0; next < count; next += S::kLanes) {
      // The last register may overlap the one before.
      const size_t i = lesser(next, count - S::kLanes);
      // As many elements again are likely to be read next.
      prefetch<1>(elements + i, ptrdiff_t(count * sizeof *elements));
      S::store(out + i, mediansAt(elements + i, std::make_index_sequence<kSize>(),
                                  std::make_index_sequence<kPlan.stepCount>()));
    }
  }
};

template <class S>
bool slideShortMedians(const int64_t* elements, size_t size, size_t count, int64_t* out) {
  const auto slide = size == 3   ? ShortMedians<S, 3>::slide
                     : size == 5 ? ShortMedians<S, 5>::slide
                     : size == 7 ? ShortMedians<S, 7>::slide
                                 : nullptr;
  if (slide == nullptr || count < S::kLanes) return false;
  slide(elements, count, out);
  return true;
}

}  // namespace
}  // namespace unboxed
