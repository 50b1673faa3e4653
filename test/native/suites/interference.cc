// Calls that are cancelled, or whose memory another thread rewrites. Their results are unspecified, but they
// must end, stay inside their vectors, and give only positions that exist.
#include <thread>

#include "columns/copies.h"
#include "kernels/simd/dispatch.h"
#include "ordering/ordering.h"
#include "search/order_statistics.h"
#include "search/tuning.h"
#include "statistics/bin_starts.h"
#include "statistics/distribution.h"
#include "statistics/ranks.h"
#include "statistics/statistics.h"
#include "test/native/suites/suites.h"
#include "test/native/support/fence.h"
#include "test/native/support/layout.h"
#include "test/native/support/patterns.h"
#include "test/native/support/scribbler.h"
#include "test/native/support/spy.h"

namespace unboxed::test {
namespace {

void runEveryOperation(const Context& context, Span keys, Dice& dice) {
  static Fence outFence;
  const size_t n = keys.size, rank = dice() % n, few = std::min<size_t>(dice() % 20 + 1, n);
  const Guard guard = dice() % 2 ? Guard::kFront : Guard::kBack;
  const bool descending = dice() % 2;
  const auto writing = [&](Type type, size_t size, const auto& operation) {
    operation(outFence.place(type, size, guard));
    return outFence.elements();
  };

  writing(keys.type, 1, [&](Span out) { CHECK(findRank(context, keys, rank, out) <= n); });
  // The keys are their own weights, so that those change too.
  for (Weighting weighting : {Weighting::kNone, Weighting::kCounts, Weighting::kWeights}) {
    const Quantiles quantiles = {{0, double(rank) / double(n), 1}, Method(dice() % kMethodCount), true};
    writing(Type::kFloat64, 3, [&](Span out) {
      findQuantiles(context, keys, {weighting, keys}, quantiles, out.as<double>());
    });
  }
  writing(Type::kFloat64, 1, [&](Span out) { findMad(context, keys, true, *out.as<double>()); });
  CHECK(findExtreme(context, keys, descending) < n);
  for (size_t count : {few, rank + 1, n}) {
    writing(keys.type, count, [&](Span out) { findFirstValues(context, keys, descending, out); });
    const auto argsort = [&](Span out) { findFirstIndices(context, keys, descending, out); };
    for (Bits position : writing(Type::kUint32, count, argsort)) CHECK(position < n);
  }
  selectRank(context, keys, rank, false, {});
  writing(Type::kUint16, n, [&](Span column) { selectRank(context, keys, n - 1 - rank, true, {column}); });
  writing(Type::kInt64, n, [&](Span column) { sortPrefix(context, keys, rank, descending, {column}); });
  sortPrefix(context, keys, n, !descending, {});
}

void runEveryStatistic(const Context& context, const Column& column, Span sought, Dice& dice) {
  static Fence fence;
  const size_t n = column.size(), some = dice() % n + 1;
  const Guard guard = dice() % 2 ? Guard::kFront : Guard::kBack;
  const auto out = [&](Type type, size_t size) { return fence.place(type, size, guard); };
  const auto checkPositions = [&](size_t count, size_t end) {
    const Elements positions = fence.elements();
    for (size_t i = 0; i < count; i++) CHECK(positions.at(i) < end);
  };

  CHECK(countPresent(context, column) <= n && findExtreme(context, column, dice() % 2) <= n);
  CHECK(findRank(context, column, some - 1, out(column.type(), 1)) <= n);
  double median;
  findQuantiles(context, column, {}, {{0.5}, Method::kLinear, true}, &median);
  findQuantiles(context, column, {}, {{0, 0.5, 1}, Method::kLinear, true},
                out(Type::kFloat64, 3).as<double>());
  for (size_t count : {std::min<size_t>(some, 5), some, n}) {
    CHECK(copyPresent(context, column, out(column.type(), count)) <= count);
    CHECK(findFirstValues(context, column, true, out(column.type(), count)) <= count);
    checkPositions(findFirstIndices(context, column, true, out(Type::kUint32, count)), n);
  }
  findMode(context, column, out(column.type(), 1));
  CHECK(countDistinct(context, column) <= n);
  trimmedMeanOf(context, column, double(dice() % 50) / 100);
  rankElements(context, column, {dice() % 2 == 0, Ties(dice() % kTiesCount)},
               out(Type::kFloat64, n).as<double>());
  sumOf(context, column, dice() % 2);
  spreadOf(context, column, {Moment::kStandardDeviation, 1});
  rangeOf(context, column);
  for (const std::vector<double>& edges : {std::vector<double>{-9, 0, 9}, {-HUGE_VAL, -1, 0, 1, 9, 99, 1e9}})
    countInBins(context, column, edges.data(), edges.size() - 1,
                out(Type::kUint32, edges.size() - 1).as<uint32_t>());
  std::vector<uint8_t> validity((n + 7) / 8);
  const BinStarts starts = {out(Type::kUint64, n).as<uint64_t>(), validity.data()};
  const uint64_t startOfBin[] = {1, 2};
  double edges[] = {-9, 0, 9};
  CHECK(roundDownToEdges(context, column, {Type::kFloat64, edges, 3}, startOfBin, starts) <= n);
  searchSorted(context, column, sought, dice() % 2, out(Type::kUint32, sought.size).as<uint32_t>());
  checkPositions(sought.size, n + 1);
}

// Rewrites the mask if there is one, or else the last chunk or its bitmap.
void raceWithColumn(const Context& context, Type type, size_t n, Dice& dice) {
  const Model model(type, kPatterns[dice() % std::size(kPatterns)](type, n, dice));
  Layout layout(model, dice);
  std::vector<uint8_t>& buffer = layout.buffers().back();
  const Span bytes = {Type::kUint8, buffer.data(), buffer.size()};
  const Scribbler scribbler(bytes, dice());
  for (size_t work = 0; work < kBracketFrom; work += n + 100)
    runEveryStatistic(context, layout.column(), bytes.slice(0, std::min<size_t>(bytes.size, 40)), dice);
}

}  // namespace

size_t cancellations(const Settings& settings) {
  Dice dice(settings.seed);
  Fence keysFence, outFence;
  size_t inputs = 0;
  for (const InstructionSet* simd : availableInstructionSets()) {
    for (size_t calls = 0; calls < 2000; calls += (calls / 8 + 1) * settings.thinning, inputs++) {
      subject = std::string(simd->name) + ", cancelled after " + std::to_string(calls) + " kernel calls";
      const size_t n = 4 * kBracketFrom;
      const Elements elements = kPatterns[dice() % std::size(kPatterns)](Type::kFloat64, n, dice);
      std::atomic<bool> cancelled;
      size_t made;
      const Spy spy(*simd, [&](Spy::Kernel, int64_t*, size_t) { cancelled = made++ >= calls; });
      const Context context = {&spy.simd, 1, &cancelled};
      const auto fresh = [&] {
        made = 0;
        cancelled = false;
        return keysFence.place(Type::kFloat64, elements, Guard::kBack);
      };

      findQuantiles(context, fresh(), {}, {{0, 0.3, 0.5, 1}, Method::kLinear, true},
                    outFence.place(Type::kFloat64, 4, Guard::kBack).as<double>());
      findFirstIndices(context, fresh(), false, outFence.place(Type::kUint32, n, Guard::kBack));
      for (Bits position : outFence.elements()) CHECK(position < n);
      sortPrefix(context, fresh(), n, false, {});
      CHECK(sortedBits(keysFence.elements()) == sortedBits(elements));
      // It stops soon: each level of the recursion may finish one step.
      CHECK(made <= calls + 64);
    }
  }
  return inputs;
}

size_t racingWriter(const Settings& settings) {
  Dice dice(settings.seed);
  Fence fence;
  size_t inputs = 0;
  for (const InstructionSet* simd : availableInstructionSets()) {
    for (size_t round = 0; round < 400 / settings.thinning; round++, inputs++) {
      const Type type = Type(dice() % kTypeCount);
      const size_t n = dice() % (16 * kBracketFrom >> dice() % 10) + 1;
      subject =
          std::string(simd->name) + ", type " + std::to_string(int(type)) + ", length " + std::to_string(n);
      const Span keys =
          fence.place(type, kPatterns[0](type, n, dice), round % 2 ? Guard::kFront : Guard::kBack);
      {
        const Scribbler scribbler(keys, dice());
        for (size_t work = 0; work < 4 * kBracketFrom; work += n + 100)
          runEveryOperation({simd, 1 + round % 3}, keys, dice);
        runEveryStatistic({simd, 1 + round % 3}, keys, keys.slice(0, std::min<size_t>(n, 40)), dice);
      }
      CHECK(fence.elements().size() == n);
      raceWithColumn({simd, 1 + round % 3}, type, n, dice);
    }
  }
  return inputs;
}

}  // namespace unboxed::test
