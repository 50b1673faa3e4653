#pragma once

#include <cstddef>
#include <cstdint>

namespace unboxed::test {

struct Settings {
  uint64_t seed;
  // A slow build runs one input in this many.
  size_t thinning;
};

// Each returns the number of inputs that it checked.
size_t everyShortLength(const Settings& settings);
size_t aroundThresholds(const Settings& settings);
size_t worstCases(const Settings& settings);
size_t cancellations(const Settings& settings);
size_t concurrentCalls(const Settings& settings);
size_t racingWriter(const Settings& settings);
size_t longParts(const Settings& settings);
size_t racingParts(const Settings& settings);

}  // namespace unboxed::test
