// An instruction set that shows a test the keys that each kernel is about to read.
#pragma once

#include <functional>

#include "kernels/kernels.h"

namespace unboxed::test {

// For 64-bit keys, on one thread, and one at a time.
class Spy {
 public:
  enum class Kernel { kSortSmall, kPartition, kSieve, kEncode };
  using Watcher = std::function<void(Kernel kernel, int64_t* keys, size_t n)>;

  InstructionSet simd;

  Spy(const InstructionSet& real, Watcher watcher) : simd(real) {
    real_ = real.kernels64;
    watcher_ = std::move(watcher);
    watch<Kernel::kSortSmall, &Table::sortSmall>();
    watch<Kernel::kPartition, &Table::partition>();
    watch<Kernel::kSieve, &Table::sieve>();
    watch<Kernel::kEncode, &Table::encode>();
  }

 private:
  using Table = Kernels<int64_t>;

  static inline Table real_;
  static inline Watcher watcher_;

  template <Kernel kKernel, auto kMember, class Keys, class... Rest>
  static auto watched(Keys keys, size_t n, Rest... rest) {
    watcher_(kKernel, const_cast<int64_t*>(keys), n);
    return (real_.*kMember)(keys, n, rest...);
  }

  template <Kernel kKernel, auto kMember, class Result, class Keys, class... Rest>
  static void replace(Result (*&kernel)(Keys, size_t, Rest...)) {
    kernel = watched<kKernel, kMember, Keys, Rest...>;
  }

  template <Kernel kKernel, auto kMember>
  void watch() {
    replace<kKernel, kMember>(simd.kernels64.*kMember);
  }
};

}  // namespace unboxed::test
