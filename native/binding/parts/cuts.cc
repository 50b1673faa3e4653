#include "binding/parts/cuts.h"

namespace unboxed::parts {

namespace {

// The values are those of `CutTag` in lib/backend/parts.ts.
enum Tag { kRows, kSegments, kGroups, kRolling, kRollingBy, kWithin, kTagCount };

Slices slicesOf(Arguments& in, size_t tag, size_t size) {
  if (tag == kGroups) return groupsOf(in, size);
  if (tag == kRows) {
    const size_t width = sizeUpTo(in, kMaxLength);
    in.require(width > 0 && size % width == 0, "the width must divide the length");
    return Rows{width};
  }
  const Span offsets = in.input(Type::kUint32);
  in.require(offsets.size > 0 && offsets.size <= kMaxLength, "the number of offsets is out of range");
  return Segments{offsets};
}

Rolling readRolling(Arguments& in, size_t size, const std::optional<Slices>& within) {
  return {sizeUpTo(in, size), sizeUpTo(in, size), sizeUpTo(in, SIZE_MAX), within};
}

RollingBy readRollingBy(Arguments& in, size_t size, const std::optional<Slices>& within) {
  const Span times = in.typedInput();
  const double span = in.real();
  const Span reach = in.input(Type::kUint64);
  in.require(times.size == size, "the times differ in length");
  in.require(reach.size == 1, "the reach must be one integer");
  return {times, span, *reach.as<uint64_t>(), in.flag(), in.flag(), sizeUpTo(in, SIZE_MAX), within};
}

}  // namespace

size_t sizeUpTo(Arguments& in, size_t most) { return size_t(std::min<uint64_t>(in.count(), most)); }

Span checkIds(Arguments& in, Span ids, size_t size) {
  in.require(ids.type == Type::kUint8 || ids.type == Type::kUint16 || ids.type == Type::kUint32,
             "the ids must be unsigned, and of at most 32 bits");
  in.require(ids.size == size, "the ids differ in length");
  return ids;
}

Groups groupsOf(Arguments& in, size_t size) {
  const Groups groups = {checkIds(in, in.typedInput(), size), in.below(uint64_t{size} + 1)};
  in.require(groups.count > 0 || size == 0, "each element must have a group");
  return groups;
}

Slices readSlices(Arguments& in, size_t size) { return slicesOf(in, in.below(kRolling), size); }

Cut readCut(Arguments& in, const Column& column) {
  const size_t size = column.size();
  size_t tag = in.below(kTagCount);
  if (tag < kRolling) return cutOf(slicesOf(in, tag, size));
  std::optional<Slices> within;
  if (tag == kWithin) {
    within = readSlices(in, size);
    tag = in.below(kWithin);
    in.require(tag >= kRolling, "only windows can lie within slices");
  }
  if (tag == kRolling) return readRolling(in, size, within);
  return readRollingBy(in, size, within);
}

}  // namespace unboxed::parts
