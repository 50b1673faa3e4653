// Reads which moment a call asks for.
#pragma once

#include "base/moments.h"
#include "binding/arguments.h"

namespace unboxed {

// Takes the kind of moment, and then `ddof`.
inline Moment readMoment(Arguments& in) {
  const auto kind = Moment::Kind(in.below(kMomentKindCount));
  return {kind, double(in.count())};
}

}  // namespace unboxed
