// Prepares cuts: numbers the groups of some keys, and checks that times or offsets never fall.

#include "binding/exports.h"
#include "binding/parts/cuts.h"
#include "parts/groups/counters.h"
#include "parts/groups/grouping.h"
#include "parts/groups/rows.h"
#include "parts/groups/scatter.h"

namespace unboxed {

namespace {

using namespace parts;

Value fall(Context& context, Arguments& in) { return number(in, findFall(context, in.typedInput(), {})); }

Value guessIds(Context& context, Arguments& in) {
  return number(in, guessIdCount(context, in.streamedColumn()));
}

Value group(Context& context, Arguments& in) {
  const Column keys = in.streamedColumn();
  const Span idRoom = checkIds(in, in.typedSpan(), keys.size()), distinct = in.span(keys.type()),
             counts = in.span(Type::kUint32);
  in.require(counts.size == 2, "an array for the result has the wrong length");
  const std::optional<FoundGroups> found = assignGroups(context, keys, idRoom, distinct);
  if (!found) return number(in, 0);
  counts.as<uint32_t>()[0] = uint32_t(found->count);
  counts.as<uint32_t>()[1] = found->hasAbsent;
  return number(in, 1);
}

Value refine(Context& context, Arguments& in) {
  const Span ids = in.span(Type::kUint32);
  in.require(ids.size <= kMaxLength, "there are too many ids");
  const Groups outer = groupsOf(in, ids.size), inner = groupsOf(in, ids.size);
  const Span outerIds = in.span(Type::kUint32), innerIds = in.span(Type::kUint32);
  in.require(std::min(outerIds.size, innerIds.size) >= mostPairs(outer, inner),
             "an array for the result is too short");
  return number(
      in, refineGroups(context, outer, inner, ids.data, outerIds.as<uint32_t>(), innerIds.as<uint32_t>()));
}

Value scatterGroups(Context& context, Arguments& in) {
  const Column column = in.streamedColumn();
  const Groups groups = groupsOf(in, column.size());
  const Span out = in.span(widenedType(column.type())), offsets = in.span(Type::kUint32);
  in.require(out.size == uint64_t{column.size()} + kSparePlaces && offsets.size == groups.count + 1,
             "an array for the result has the wrong length");
  const Scattered scattered(context, column, groups, false, out.data);
  std::copy_n(scattered.segments().offsets.as<uint32_t>(), offsets.size, offsets.as<uint32_t>());
  return {};
}

Value keys(Context& context, Arguments& in) {
  const Column column = in.streamedColumn();
  const Span ids = checkIds(in, in.typedInput(), column.size());
  findKeys(context, column, ids, in.span(column.type()));
  return {};
}

}  // namespace

void defineGroups(Exports& exports) {
  exports.define<fall>("findFall");
  exports.define<guessIds>("guessIdCount");
  exports.define<group>("assignGroups");
  exports.define<refine>("refineGroups");
  exports.define<scatterGroups>("scatterGroups");
  exports.define<keys>("findKeys");
}

}  // namespace unboxed
