// Finds one quantile of every window of one short size, by a sorting network.
#pragma once

#include <algorithm>

#include "parts/quantiles/network_rows.h"
#include "quantiles/position.h"

namespace unboxed::parts {

class WindowNetwork {
 public:
  WindowNetwork(size_t size, Position position)
      : size_(size),
        fraction_(position.fraction),
        network_(slidingNetwork(size, size_t(position.rank), size_t(position.nextRank()))) {}

  size_t size() const { return size_; }

  void run(const Context& context, const Values& values, NetworkRows& room, double* out) const {
    const size_t steps = network_.steps, stride = network_.stride, windows = values.size - size_ + 1;
    const size_t ranks = network_.outputs.size() / steps;
    int64_t* const rows = room.prepare(network_);
    withBetween(values, fraction_, [&](auto between) {
      for (size_t first = 0; first < windows; first += steps * kRowLanes) {
        interleave(values.elements + first, std::min(values.size - first, steps * stride), rows);
        room.run(context, network_, steps * stride, values);
        for (size_t step = 0; step < std::min(steps, windows - first); step++) {
          const int64_t* lows = rows + network_.outputs[step * ranks];
          const int64_t* highs = rows + network_.outputs[step * ranks + ranks - 1];
          double* const results = out + first + step;
          const auto store = [&](size_t lanes) {
            for (size_t lane = 0; lane < lanes; lane++)
              results[lane * steps] = between(lows[lane], highs[lane]);
          };
          // The usual count is passed as a constant, so that the compiler unrolls the loop.
          const size_t left = windows - first - step;
          left > steps*(kRowLanes - 1) ? store(kRowLanes) : store((left - 1) / steps + 1);
        }
      }
    });
  }

 private:
  size_t size_;
  Fraction fraction_;
  SlidingNetwork network_;

  // Copies `count` elements to the rows, in the layout that `SlidingNetwork` describes.
  void interleave(const int64_t* elements, size_t count, int64_t* rows) const {
    const size_t steps = network_.steps, stride = network_.stride;
    if (count < steps * stride) {
      for (size_t i = 0; i < count; i++) rows[i % steps * stride + i / steps] = elements[i];
      return;
    }
    for (size_t step = 0; step < steps; step++, elements++, rows += stride) {
      for (size_t i = 0; i < kRowLanes; i++) rows[i] = elements[i * steps];
      for (size_t i = kRowLanes; i < stride; i++) rows[i] = elements[i * steps];
    }
  }
};

}  // namespace unboxed::parts
