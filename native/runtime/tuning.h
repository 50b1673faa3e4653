// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed {

// A thread takes tens of microseconds to start, so each needs at least this many bytes to read.
constexpr size_t kBytesPerThread = tuned(4 << 20, 512);

}  // namespace unboxed
