// Compiles every kernel for one instruction set. Each instruction set's file in simd/ includes this once.
#pragma once

#include "kernels/bins.h"
#include "kernels/buckets.h"
#include "kernels/checksum.h"
#include "kernels/digits.h"
#include "kernels/moves.h"
#include "kernels/network.h"
#include "kernels/partition.h"
#include "kernels/presence.h"
#include "kernels/row_network.h"
#include "kernels/scans.h"
#include "kernels/short_medians.h"
#include "kernels/sieve.h"
#include "kernels/sieve_many.h"
#include "kernels/slots.h"
#include "kernels/sums.h"
#include "kernels/weigh.h"
#include "kernels/windows.h"

namespace unboxed {
namespace {

template <class S, class Float>
constexpr Kernels<KeyOf<S>> kernelsOf() {
  static_assert(S::kLanes <= kOutputSlack);
  Kernels<KeyOf<S>> kernels = {};
  kernels.smallSize = S::kRows * S::kLanes;
  kernels.sortSmall = sortSmall<S>;
  kernels.guessMedian = guessMedian<S>;
  kernels.partition = partition<S>;
  kernels.sieve = sieve<S, false>;
  kernels.locate = sieve<S, true>;
  kernels.least = least<S>;
  kernels.leastOfRuns = leastOfRuns<S>;
  kernels.sievePresent = sievePresent<S, false>;
  kernels.locatePresent = sievePresent<S, true>;
  kernels.sieveMany = sieveMany<S>;
  kernels.leastPresent = leastPresent<S>;
  kernels.fillAbsent = fillAbsent<S>;
  kernels.dropNans = dropNans<S>;
  kernels.ascends = ascends<S>;
  kernels.encode = convert<S, true>;
  kernels.decode = convert<S, false>;
  kernels.sumHalves = sumHalves<KeyOf<S>>;
  kernels.sumFloats = sumFloats<Float>;
  kernels.sumDeviations = sumDeviations<KeyOf<S>>;
  kernels.toSlots = toSlots<KeyOf<S>>;
  kernels.toOffsets = toOffsets<KeyOf<S>>;
  kernels.countAbove = countAbove<S>;
  kernels.toDoubles = toDoubles<KeyOf<S>>;
  kernels.weigh = weigh<KeyOf<S>>;
  kernels.weighItems = weighItems<S, KeyOf<S>>;
  kernels.toDigits = toDigits<KeyOf<S>>;
  kernels.checksum = checksum<KeyOf<S>>;
  return kernels;
}

// The table is a constant expression, so that no code of an instruction set runs when the addon loads.
template <template <class> class Simd>
constexpr InstructionSet instructionSetOf(const char* name) {
  InstructionSet set = {};
  set.name = name;
  set.kernels32 = kernelsOf<Simd<int32_t>, float>();
  set.kernels64 = kernelsOf<Simd<int64_t>, double>();
  set.widen = widen;
  set.widenIds = widenIds;
  set.toIntegers = toIntegers;
  set.findBuckets = findBuckets;
  set.lookUpSlots = lookUpSlots;
  set.packMask = packMask<Simd<int32_t>>;
  set.dropWeightless = dropWeightless<Simd<int64_t>>;
  set.narrowKeys = narrowKeys;
  set.widenKeys = widenKeys;
  set.countEdgesPassed = countEdgesPassed;
  set.toPrefixes = toPrefixes;
  set.fill = fill;
  set.reverse = reverse;
  set.runComparatorsOnKeys = runComparators<Simd<int64_t>, false>;
  set.runComparatorsOnDoubles = runComparators<Simd<int64_t>, true>;
  set.findSpecialDoubles = findSpecialDoubles;
  set.interleave = interleave<Simd<int64_t>, kRowLanes>;
  set.slideShortMedians = slideShortMedians<Simd<int64_t>>;
  set.foldEvenWindows = foldEvenWindows<Simd<int64_t>>;
  set.takeSquareRoots = takeSquareRoots<Simd<int64_t>>;
  return set;
}

}  // namespace
}  // namespace unboxed
