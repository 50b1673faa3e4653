// The functions that move elements without comparing them, and the count of scratch memory.
#include "base/scratch.h"
#include "binding/exports.h"
#include "columns/copies.h"

namespace unboxed {
namespace {

Value allocatedScratch(Context&, Arguments& in) { return number(in, scratchBytes()); }

Value fill(Context& context, Arguments& in) {
  const Span span = in.typedSpan();
  context.simd->fill(span.data, span.size, widthOf(span.type));
  return {};
}

Value reverse(Context& context, Arguments& in) {
  const Span span = in.typedSpan();
  context.simd->reverse(span.data, span.size, widthOf(span.type));
  return {};
}

Value gatherInto(Context&, Arguments& in) {
  const Span values = in.typedInput(), indices = in.input(Type::kUint32), out = in.span(values.type);
  in.require(out.size == indices.size, "the result must be as long as the indices");
  return number(in, gather(values, indices, out));
}

Value compress(Context& context, Arguments& in) {
  const Column column = in.streamedColumn();
  return number(in, copyPresent(context, column, in.span(column.type())));
}

Value fillNulls(Context& context, Arguments& in) {
  const Column column = in.streamedColumn();
  const Span out = in.span(column.type());
  in.require(isFloat(column.type()), "only floats can be NaN");
  in.require(out.size == column.size(), "the result must be as long as the column");
  copyWithNans(context, column, out);
  return {};
}

}  // namespace

void defineMemory(Exports& exports) {
  exports.define<allocatedScratch>("scratchBytes");
  exports.define<fill>("fill");
  exports.define<reverse>("reverse");
  exports.define<gatherInto>("gather");
  exports.define<compress>("compress");
  exports.define<fillNulls>("fillNulls");
}

}  // namespace unboxed
