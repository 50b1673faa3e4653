// What only the addon exports.
#pragma once

#include "binding/exports.h"

namespace unboxed {

// Each is defined in the file of its name.
void definePool(Exports& exports);
void defineRuntime(Exports& exports);

}  // namespace unboxed
