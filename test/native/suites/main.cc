// Usage: tests THINNING [SUITE...]. SEED in the environment repeats a run.
#include <cinttypes>
#include <random>
#include <set>

#include "kernels/simd/dispatch.h"
#include "test/native/suites/suites.h"
#include "test/native/support/check.h"

int main(int argc, char** argv) {
  using namespace unboxed::test;
  const std::pair<const char*, size_t (*)(const Settings&)> suites[] = {
      {"short", everyShortLength},
      {"thresholds", aroundThresholds},
      {"worst-cases", worstCases},
      {"cancellations", cancellations},
      {"concurrent", concurrentCalls},
      {"racing", racingWriter},
      {"parts", longParts},
      {"racing-parts", racingParts},
  };
  CHECK(argc >= 2);
  const char* seed = std::getenv("SEED");
  const Settings settings = {seed ? std::stoull(seed) : std::random_device()(), std::stoull(argv[1])};
  std::set<std::string> asked(argv + 2, argv + argc);

  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  std::printf("SEED=%" PRIu64 " on", settings.seed);
  for (const unboxed::InstructionSet* set : unboxed::availableInstructionSets())
    std::printf(" %s", set->name);
  std::printf("\n");
  for (const auto& [name, run] : suites) {
    if (argc > 2 && asked.erase(name) == 0) continue;
    const size_t inputs = run(settings);
    CHECK(inputs > 0);
    std::printf("  %s: %zu inputs\n", name, inputs);
  }
  CHECK(asked.empty());
}
