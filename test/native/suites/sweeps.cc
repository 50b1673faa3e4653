// Each instruction set, type and pattern, at the lengths where a kernel or an algorithm changes its ways.
#include <thread>

#include "columns/tuning.h"
#include "kernels/simd/dispatch.h"
#include "ordering/tuning.h"
#include "runtime/tuning.h"
#include "search/tuning.h"
#include "sorting/tuning.h"
#include "test/native/ordering/against_model.h"
#include "test/native/suites/suites.h"
#include "test/native/support/patterns.h"

namespace unboxed::test {
namespace {

// As often near an end of 0 to `n` as anywhere in it.
size_t anyPlace(Dice& dice, size_t n) {
  const size_t distance = dice() % (n + 1) >> dice() % 3 * (dice() % 8);
  return dice() % 2 ? distance : n - distance;
}

Choices anyChoices(Dice& dice, size_t n) {
  std::vector<size_t> ranks(dice() % 8 == 0 ? dice() % (2 * kSortFromRanks) : dice() % 12);
  for (size_t& rank : ranks) rank = anyPlace(dice, n);
  return {anyPlace(dice, n), anyPlace(dice, n), ranks, dice() % 2 == 0,
          dice() % 2 ? Guard::kFront : Guard::kBack};
}

void checkInput(Type type, const Pattern& pattern, size_t n, size_t threads, Dice& dice) {
  const Model model(type, pattern(type, n, dice));
  for (const InstructionSet* simd : availableInstructionSets()) {
    subject = std::string(simd->name) + ", type " + std::to_string(int(type)) + ", " + pattern.name +
              ", length " + std::to_string(n) + ", threads " + std::to_string(threads);
    checkAgainstModel({simd, threads}, model, anyChoices(dice, n));
  }
}

// Checks one in `thinning` of the inputs of this length, and at least one.
size_t checkLength(size_t n, size_t threads, size_t thinning, Dice& dice) {
  constexpr size_t kInputs = kTypeCount * std::size(kPatterns);
  size_t inputs[kInputs];
  std::iota(inputs, inputs + kInputs, 0);
  std::shuffle(inputs, inputs + kInputs, dice);
  const size_t count = (kInputs - 1) / thinning + 1;
  for (size_t i = 0; i < count; i++)
    checkInput(Type(inputs[i] % kTypeCount), kPatterns[inputs[i] / kTypeCount], n, threads, dice);
  return count;
}

}  // namespace

size_t everyShortLength(const Settings& settings) {
  // Past the largest network, by more than a register.
  constexpr size_t kLongest = 540;
  Dice dice(settings.seed);
  size_t inputs = 0;
  for (size_t n = 0; n <= kLongest; n++) inputs += checkLength(n, 1, settings.thinning, dice);
  return inputs;
}

size_t aroundThresholds(const Settings& settings) {
  Dice dice(settings.seed);
  size_t inputs = 0;
  for (size_t threshold :
       {kBlock<int64_t>, kBlock<int32_t>, 2 * kBlock<int32_t>, kBracketFrom, kCarefulPivotFrom, kRowsPerPiece,
        kDigitFilterFrom, kCachedBytes / 8, 2 * kSortedKeysPerThread}) {
    // Long inputs are thinned further, so that each threshold takes about as long.
    const size_t thinning = settings.thinning * (threshold / 4096 + 1);
    for (size_t n = threshold - 1; n <= threshold + 1; n++) inputs += checkLength(n, 3, thinning, dice);
  }
  // Long enough for a pass to be shared between threads.
  if (settings.thinning <= 2) checkInput(Type::kFloat64, kPatterns[0], 2 * kBytesPerThread / 8 + 1, 2, dice);
  return inputs;
}

size_t concurrentCalls(const Settings& settings) {
  constexpr size_t kCallers = 3;
  std::atomic<size_t> inputs{0};
  std::vector<std::thread> callers;
  for (size_t caller = 0; caller < kCallers; caller++) {
    callers.emplace_back([&, caller] {
      Dice dice(settings.seed + caller);
      for (size_t threads : {2, 3, 7})
        inputs += checkLength(12 * kBlock<int32_t> + dice() % 4000, threads, 4 * settings.thinning, dice);
    });
  }
  for (std::thread& caller : callers) caller.join();
  return inputs;
}

}  // namespace unboxed::test
