// Parts of columns long enough for several tiles and threads, inputs built against grouping, and races.
#include "kernels/simd/dispatch.h"
#include "parts/cuts/tuning.h"
#include "parts/folds/distribution.h"
#include "parts/folds/folds.h"
#include "parts/groups/grouping.h"
#include "parts/groups/key_table.h"
#include "parts/groups/rows.h"
#include "parts/groups/tuning.h"
#include "parts/quantiles/quantiles.h"
#include "parts/ranks/ranks.h"
#include "test/native/parts/cuts.h"
#include "test/native/parts/parts.h"
#include "test/native/suites/suites.h"
#include "test/native/support/check.h"
#include "test/native/support/scribbler.h"

namespace unboxed::test {
namespace {

// The patterns of bits are full of NaNs, which leave a long window no result. These are as real series are.
constexpr Pattern kSeries[] = {
    {"noise", [](const Draw& d, size_t) { return number(d.type, int64_t(d.dice() % 2000000) - 1000000); }},
    {"sawtooth", [](const Draw& d, size_t i) { return number(d.type, int64_t(i % (d.salt % 999 + 1))); }},
    {"two-levels",
     [](const Draw& d, size_t i) { return number(d.type, int64_t(i % 2 << 20 | i * 7 % 4099)); }},
    {"steps",
     [](const Draw& d, size_t i) { return number(d.type, int64_t(d.dice() % 100 + i / 3000 % 2 * 60)); }},
    {"rare-edges",
     [](const Draw& d, size_t) {
       return d.dice() % 3000 ? number(d.type, int64_t(d.dice() % 100)) : edge(d.type, d.dice());
     }},
};

// Keys that all have the first slot of any table for their home.
size_t collidingKeys(Dice& dice) {
  constexpr size_t kKeys = 1 << 17;
  // Newton's method inverts the hash's multiplier.
  const uint64_t multiplier = parts::KeyTable::hashOf(1);
  uint64_t inverse = multiplier;
  for (int i = 0; i < 5; i++) inverse *= 2 - multiplier * inverse;
  Elements keys;
  for (uint64_t hash = 0; hash < kKeys; hash++) keys.push_back(hash * inverse ^ hash * inverse >> 32);
  subject = "colliding keys";

  parts::KeyTable table(kKeys);
  for (size_t i = 0; i < kKeys; i++) {
    CHECK(parts::KeyTable::hashOf(int64_t(keys[i])) == i);
    table.numberOf(int64_t(keys[i]));
  }
  CHECK(table.hasGivenUp() && table.keys().size() * table.keys().size() <= 2 * parts::kProbeBudget * kKeys);
  checkGrouping({availableInstructionSets()[0]}, Model(Type::kInt64, keys), dice);
  return 1;
}

void runEveryStatistic(const Context& context, const Column& column, const AnyCut& any, Dice& dice) {
  const parts::Cut& cut = any.cut;
  std::vector<double> out(any.count + 1), weights(column.size() + 1, 1);
  std::vector<uint32_t> ids(column.size() + 1), counts(any.count + 1);
  const Quantiles wanted = {{double(dice() % 5) / 4}};
  countEach(context, column, cut, counts.data());
  if (dice() % 8 == 0) exactSumOfEach(context, column, cut, parts::IntegerForm::kDouble, out.data());
  momentOfEach(context, column, cut, {Moment::kMean}, out.data());
  momentOfEach(context, column, cut, {Moment::kStandardDeviation, 1}, out.data());
  extremeOfEach(context, column, cut, true, parts::IntegerForm::kDouble, out.data());
  extremeIndexOfEach(context, column, cut, false, reinterpret_cast<int64_t*>(out.data()));
  quantilesOfEach(context, column, cut, wanted, out.data());
  madOfEach(context, column, cut, out.data());
  std::vector<double> ofRows(column.size() + 1);
  ranksOfEach(context, column, cut, {false, Ties(dice() % kTiesCount), true}, ofRows.data());
  if (any.asSlices()) broadcast(context, *any.asSlices(), out.data(), column.size(), ofRows.data());
  const Span noKeys = {column.type(), out.data(), 0};
  CHECK(parts::guessIdCount(context, column) > 0);
  CHECK(parts::assignGroups(context, column, {Type::kUint32, ids.data(), column.size()}, noKeys)->count <=
        column.size());
  if (parts::slides(cut)) return;
  modeOfEach(context, column, cut, parts::IntegerForm::kDouble, out.data());
  countDistinctInEach(context, column, cut, counts.data());
  trimmedMeanOfEach(context, column, cut, 0.2, out.data());
  Outcome outcome;
  weightedMomentOfEach(context, column, cut, {Type::kFloat64, weights.data(), column.size()},
                       {Moment::kVariance}, outcome, out.data());
  cdfOfEach(context, column, cut, {Type::kInt64, 0}, out.data());
  weightedQuantilesOfEach(context, column, cut,
                          {Weighting::kCounts, {Type::kFloat64, weights.data(), column.size()}}, wanted,
                          out.data());
  std::fill(ids.begin(), ids.end(), 0);
  firstIndicesOfEach(context, column, cut, 3, true, counts.data(),
                     {Type::kUint32, ids.data(), column.size()});
  for (uint32_t position : ids) CHECK(position < column.size());
}

}  // namespace

size_t longParts(const Settings& settings) {
  Dice dice(settings.seed);
  size_t inputs = collidingKeys(dice);
  for (; inputs <= 600 / settings.thinning; inputs++) {
    const Type type = dice() % 2 ? Type::kFloat64 : Type(dice() % kTypeCount);
    const Pattern& pattern =
        dice() % 3 ? kSeries[dice() % std::size(kSeries)] : kPatterns[dice() % std::size(kPatterns)];
    // A multiple of many widths.
    const size_t longest = inputs % 40 == 0 ? 3 * parts::kElementsPerThread : 2 * parts::kSliceTile;
    const size_t n = (dice() % longest >> (inputs % 40 == 0 ? 0 : dice() % 4)) / 240 * 240 + 240;
    const Model model(type, pattern(type, n, dice));
    for (const InstructionSet* simd : availableInstructionSets()) {
      subject = std::string(simd->name) + ", type " + std::to_string(int(type)) + ", " + pattern.name +
                ", length " + std::to_string(n);
      checkParts({simd, 3}, model, 6, dice);
    }
    checkGrouping({availableInstructionSets()[0], 3}, model, dice);
  }
  return inputs;
}

// Another thread rewrites the values, a mask or a bitmap, or the cut itself.
size_t racingParts(const Settings& settings) {
  Dice dice(settings.seed);
  size_t inputs = 0;
  for (; inputs <= 200 / settings.thinning; inputs++) {
    const Type type = dice() % 2 ? Type::kFloat64 : Type(dice() % kTypeCount);
    const Model model(type, kSeries[0](type, dice() % (parts::kSliceTile >> dice() % 6) + 1, dice));
    Layout layout(model, dice);
    AnyCut any(model.size(), dice);
    subject = "racing, type " + std::to_string(int(type)) + ", " + any.name;
    std::vector<uint8_t>& buffer = dice() % 2 ? layout.buffers().front() : layout.buffers().back();
    std::vector<uint32_t>& numbers = any.within && dice() % 2 ? any.within->numbers : any.numbers;
    const Span target = !numbers.empty() && dice() % 2 ? Span{Type::kUint32, numbers.data(), numbers.size()}
                                                       : Span{Type::kUint8, buffer.data(), buffer.size()};
    const Scribbler scribbler(target, dice());
    runEveryStatistic({availableInstructionSets()[0], 1 + inputs % 2}, layout.column(), any, dice);
  }
  return inputs;
}

}  // namespace unboxed::test
