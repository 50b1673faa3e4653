#include "kernels/simd/dispatch.h"

#include "base/architecture.h"

#if UNBOXED_X64 && defined(_MSC_VER)
#include <intrin.h>
#elif UNBOXED_X64
#include <cpuid.h>
#endif

namespace unboxed {
namespace {

#if UNBOXED_X64

// Bit positions are from the Intel Software Developer's Manual: volume 2A, CPUID, and volume 1, chapter 13.
struct CpuId {
  uint32_t eax, ebx, ecx, edx;
};

CpuId cpuId(int leaf) {
#ifdef _MSC_VER
  int r[4];
  __cpuidex(r, leaf, 0);
  return {uint32_t(r[0]), uint32_t(r[1]), uint32_t(r[2]), uint32_t(r[3])};
#else
  CpuId r;
  __cpuid_count(leaf, 0, r.eax, r.ebx, r.ecx, r.edx);
  return r;
#endif
}

// The registers that the operating system saves when it switches threads.
uint32_t savedRegisters() {
#ifdef _MSC_VER
  return uint32_t(_xgetbv(0));
#else
  uint32_t low, high;
  __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
  return low;
#endif
}

bool hasAll(uint32_t bits, uint32_t wanted) { return (bits & wanted) == wanted; }

bool runsAvx2() {
  constexpr uint32_t kPopcnt = 1u << 23, kOsXsave = 1u << 27, kAvx = 1u << 28;
  constexpr uint32_t kBmi1 = 1u << 3, kAvx2Bit = 1u << 5, kBmi2 = 1u << 8;
  constexpr uint32_t kXmmAndYmm = 0x06;
  return cpuId(0).eax >= 7 && hasAll(cpuId(1).ecx, kPopcnt | kOsXsave | kAvx) &&
         hasAll(savedRegisters(), kXmmAndYmm) && hasAll(cpuId(7).ebx, kBmi1 | kAvx2Bit | kBmi2);
}

bool alsoRunsAvx512() {
  constexpr uint32_t kF = 1u << 16, kDq = 1u << 17, kCd = 1u << 28, kBw = 1u << 30, kVl = 1u << 31;
  constexpr uint32_t kMasksAndZmm = 0xE0;
  return hasAll(savedRegisters(), kMasksAndZmm) && hasAll(cpuId(7).ebx, kF | kDq | kCd | kBw | kVl);
}

#endif

}  // namespace

std::vector<const InstructionSet*> availableInstructionSets() {
  std::vector<const InstructionSet*> sets;
#if UNBOXED_X64
  if (runsAvx2()) {
    if (alsoRunsAvx512()) sets.push_back(&kAvx512);
    sets.push_back(&kAvx2);
  }
#elif UNBOXED_ARM64
  sets.push_back(&kNeon);
#endif
  sets.push_back(&kScalar);
  return sets;
}

}  // namespace unboxed
