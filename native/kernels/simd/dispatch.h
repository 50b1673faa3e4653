#pragma once

#include <vector>

#include "kernels/kernels.h"

namespace unboxed {

// The instruction sets that this CPU and operating system run, best first. The last is the scalar one.
std::vector<const InstructionSet*> availableInstructionSets();

}  // namespace unboxed
