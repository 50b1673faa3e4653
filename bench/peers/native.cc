// The C++ peers, behind a C interface. Built for this machine's CPU, to show each at its best.

#include <hwy/contrib/sort/vqsort.h>
#include <hwy/targets.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace {

template <class Key>
void run_rows(std::string_view algorithm, void* data, size_t rows, size_t n, size_t k) {
  const auto each_row = [&](auto call) {
    for (size_t row = 0; row < rows; ++row) call(static_cast<Key*>(data) + row * n);
  };
  const hwy::SortAscending ascending;
  if (algorithm == "VQSelect") each_row([&](Key* keys) { hwy::VQSelect(keys, n, k, ascending); });
  if (algorithm == "VQPartialSort") each_row([&](Key* keys) { hwy::VQPartialSort(keys, n, k, ascending); });
  if (algorithm == "VQSort") each_row([&](Key* keys) { hwy::VQSort(keys, n, ascending); });
  if (algorithm == "std::nth_element")
    each_row([&](Key* keys) { std::nth_element(keys, keys + k, keys + n); });
  if (algorithm == "std::sort") each_row([&](Key* keys) { std::sort(keys, keys + n); });
}

// The CPU's widest register. GCC would keep a wider vector in memory.
using Register = int32_t __attribute__((vector_size(__BIGGEST_ALIGNMENT__), may_alias));
constexpr size_t kLanes = sizeof(Register) / sizeof(int32_t);

// One core draws a little more from memory when it follows two streams. Prefetching by hand draws less.
constexpr size_t kStreams = 2;

}  // namespace

extern "C" {

void run(const char* algorithm, const char* kind, void* data, size_t rows, size_t n, size_t k) {
  const std::string_view name = kind;
  if (name == "Int32") run_rows<int32_t>(algorithm, data, rows, n, k);
  if (name == "Int") run_rows<int64_t>(algorithm, data, rows, n, k);
  if (name == "Float64") run_rows<double>(algorithm, data, rows, n, k);
}

const char* choose_highway_target(bool avx2_only) {
  // Better targets have lower bits.
  hwy::DisableTargets(avx2_only ? HWY_AVX2 - 1 : 0);
  const int64_t targets = hwy::SupportedTargets();
  hwy::GetChosenTarget().Update(targets);
  return hwy::TargetName(targets & -targets);
}

int32_t xor_words(const int32_t* words, size_t count) {
  const int32_t* const end = words + count;
  int32_t result = 0;
  while (words < end && reinterpret_cast<uintptr_t>(words) % sizeof(Register) != 0) result ^= *words++;

  const Register* const registers = reinterpret_cast<const Register*>(words);
  const size_t length = (end - words) / kLanes / kStreams;
  Register sum = {};
  for (size_t i = 0; i < length; ++i) {
    for (size_t stream = 0; stream < kStreams; ++stream) {
      sum ^= registers[stream * length + i];
    }
  }
  for (size_t lane = 0; lane < kLanes; ++lane) result ^= sum[lane];

  for (words += length * kStreams * kLanes; words < end; ++words) result ^= *words;
  return result;
}
}
