// The calls that go over each row of some parts: for its rank, its time, or the result of its slice.

#include "parts/groups/rows.h"
#include "binding/exports.h"
#include "binding/parts/cuts.h"
#include "binding/rank_rules.h"
#include "parts/ranks/ranks.h"

namespace unboxed {

namespace {

using namespace parts;

Value ranks(Context& context, Arguments& in) {
  const Column column = in.column();
  const RankRules rules = readRankRules(in);
  const Span out = in.span(Type::kFloat64);
  in.require(out.size == column.size(), "the array for the result has the wrong length");
  ranksOfEach(context, column, readCut(in, column), rules, out.as<double>());
  return {};
}

Value fall(Context& context, Arguments& in) {
  const Span times = in.typedInput();
  return number(in, findFall(context, times, readSlices(in, times.size)));
}

Value spread(Context& context, Arguments& in) {
  const Span results = in.input(Type::kFloat64), out = in.span(Type::kFloat64);
  in.require(out.size <= kMaxLength, "the vector is too long");
  const Slices slices = readSlices(in, out.size);
  in.require(results.size == countParts(cutOf(slices), out.size), "there must be a result for each slice");
  broadcast(context, slices, results.as<double>(), out.size, out.as<double>());
  return {};
}

}  // namespace

void definePartRows(Exports& exports) {
  exports.define<ranks>("ranksOfEach");
  exports.define<fall>("findFallWithin");
  exports.define<spread>("broadcast");
}

}  // namespace unboxed
