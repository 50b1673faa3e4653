// Differential fuzzing against the standard library. It is built with UNBOXED_TINY, so that a few hundred
// keys reach every path.
#include <fuzzer/FuzzedDataProvider.h>

#include "kernels/simd/dispatch.h"
#include "test/native/ordering/against_model.h"
#include "test/native/shards/sharding.h"
#include "test/native/support/patterns.h"

namespace unboxed::test {
namespace {

// A byte of input for an element, most of the time: long vectors then stay cheap to mutate.
Elements elementsFrom(FuzzedDataProvider& input, Type type) {
  constexpr uint8_t kFirstEdge = 232, kRun = 252, kRaw = 254;
  const Bits base = input.ConsumeIntegral<Bits>();
  const int shift = input.ConsumeIntegralInRange(0, int(8 * widthOf(type)) - 1);
  Elements elements;
  while (input.remaining_bytes() > 0 && elements.size() < 3000) {
    const uint8_t byte = input.ConsumeIntegral<uint8_t>();
    if (byte >= kRaw) {
      elements.push_back(truncated(type, input.ConsumeIntegral<Bits>()));
    } else if (byte >= kRun) {
      Dice dice(input.ConsumeIntegral<uint8_t>());
      const Pattern& pattern = kPatterns[input.ConsumeIntegralInRange<size_t>(0, std::size(kPatterns) - 1)];
      for (Bits bits : pattern(type, input.ConsumeIntegral<uint8_t>(), dice)) elements.push_back(bits);
    } else {
      elements.push_back(byte >= kFirstEdge ? edge(type, byte - kFirstEdge)
                                            : truncated(type, base + (Bits{byte} << shift)));
    }
  }
  return elements;
}

// Kernels do not change with UNBOXED_TINY, but can be given less. `guessMedian` needs six registers of keys.
InstructionSet withSmallNetworks(InstructionSet simd) {
  simd.kernels32.smallSize = std::min<size_t>(simd.kernels32.smallSize, 6 * 16);
  simd.kernels64.smallSize = std::min<size_t>(simd.kernels64.smallSize, 6 * 8);
  return simd;
}

void fuzz(FuzzedDataProvider input) {
  static const std::vector<const InstructionSet*> sets = availableInstructionSets();
  const InstructionSet simd =
      withSmallNetworks(*sets[input.ConsumeIntegralInRange<size_t>(0, sets.size() - 1)]);
  // One input in eight is a message.
  if (input.ConsumeIntegral<uint8_t>() % 8 == 0)
    return checkParsers({&simd}, input.ConsumeRemainingBytes<uint8_t>());
  // Threads are slow to start, so few inputs have them.
  const size_t threads = size_t(std::max(input.ConsumeIntegral<uint8_t>() - 250, 1));
  const Type type = Type(input.ConsumeIntegralInRange(0, kTypeCount - 1));
  Choices choices = {input.ConsumeIntegral<uint16_t>(),
                     input.ConsumeIntegral<uint16_t>(),
                     {},
                     input.ConsumeBool(),
                     input.ConsumeBool() ? Guard::kFront : Guard::kBack};
  choices.ranks.resize(input.ConsumeIntegralInRange(0, 40));
  for (size_t& rank : choices.ranks) rank = input.ConsumeIntegral<uint16_t>();
  subject = std::string(simd.name) + ", type " + std::to_string(int(type));
  checkAgainstModel({&simd, threads}, Model(type, elementsFrom(input, type)), choices);
}

}  // namespace
}  // namespace unboxed::test

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  unboxed::test::fuzz({data, size});
  return 0;
}
