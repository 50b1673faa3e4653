// The thresholds of this folder, each with its trade-off.
#pragma once

#include <cstddef>

#include "base/tuning.h"

namespace unboxed::parts {

// Comparing an element with all of its window beats sliding over ranks up to this multiple of the keys that
// the instruction set sorts in registers.
constexpr size_t kScannedWindowFactor = tuned(3, 1);

}  // namespace unboxed::parts
