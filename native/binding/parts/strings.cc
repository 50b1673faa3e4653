// Helps JavaScript to group by strings: finds the equal ones in an Arrow batch, and turns codes into group
// ids.
#include "parts/groups/strings.h"

#include "binding/exports.h"
#include "parts/groups/ids.h"

namespace unboxed {
namespace {

// An empty bitmap means that there are no nulls. The result is -1 if a string lies outside the bytes.
Value encode(Context&, Arguments& in) {
  const Span offsets = in.typedInput(), bytes = in.input(Type::kUint8), validity = in.input(Type::kUint8);
  const size_t firstBit = in.below(kMaxLength);
  const Span codes = in.span(Type::kUint32), firstRows = in.span(Type::kUint32);
  const size_t n = codes.size;
  in.require(widthOf(offsets.type) >= 4 && offsets.size == n + 1,
             "there must be an offset for each end of a string");
  in.require(firstRows.size == n, "an array for the result has the wrong length");
  in.require(validity.size == 0 || uint64_t{firstBit} + n <= uint64_t{validity.size} * 8,
             "the bitmap is too short");
  const parts::Strings strings = {bytes, offsets, validity.size == 0 ? nullptr : validity.as<uint8_t>(),
                                  firstBit};
  const std::optional<size_t> count = encodeStrings(strings, codes.as<uint32_t>(), firstRows.as<uint32_t>());
  return count ? number(in, *count) : number(in, -1);
}

// Replaces each 32-bit code by its entry in a table, as an id of the narrowest type for the number of groups.
Value renumberCodes(Context& context, Arguments& in) {
  const Span codes = in.span(Type::kUint32), table = in.input(Type::kUint32);
  in.require(table.size > 0 && table.size <= kMaxLength, "the length of the table is out of range");
  parts::renumber(context, {codes, table.size}, table.as<uint32_t>(), in.below(kMaxLength));
  return {};
}

}  // namespace

void defineStrings(Exports& exports) {
  exports.define<encode>("encodeStrings");
  exports.define<renumberCodes>("renumberCodes");
}

}  // namespace unboxed
