// The functions that the addon exports and WebAssembly does not.
#pragma once

#include "binding/exports.h"

namespace unboxed {

// The two functions below are defined in pool.cc and runtime.cc.
void definePool(Exports& exports);
void defineRuntime(Exports& exports);

}  // namespace unboxed
