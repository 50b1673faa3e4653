// Prepares cuts: numbers the groups of some keys, and checks that times or offsets never fall.

#include "binding/exports.h"
#include "binding/parts/cuts.h"
#include "parts/groups/grouping.h"

namespace unboxed {

namespace {

using namespace parts;

Value fall(Context&, Arguments& in) { return number(in, findFall(in.typedInput())); }

Value group(Context& context, Arguments& in) {
  const Column keys = in.streamedColumn();
  return number(in, assignGroups(context, keys, checkIds(in, in.typedSpan(), keys.size())));
}

Value refine(Context& context, Arguments& in) {
  const Span ids = in.span(Type::kUint32);
  in.require(ids.size <= kMaxLength, "there are too many ids");
  const Groups outer = groupsOf(in, ids.size), inner = groupsOf(in, ids.size);
  return number(in, refineGroups(context, outer, inner, ids.as<uint32_t>()));
}

Value keys(Context& context, Arguments& in) {
  const Column column = in.streamedColumn();
  const Span ids = checkIds(in, in.typedInput(), column.size());
  return number(in, size_t{findKeys(context, column, ids, in.span(column.type()))});
}

}  // namespace

void defineGroups(Exports& exports) {
  exports.define<fall>("findFall");
  exports.define<group>("assignGroups");
  exports.define<refine>("refineGroups");
  exports.define<keys>("findKeys");
}

}  // namespace unboxed
