#include "binding/parts/cuts.h"

namespace unboxed::parts {

namespace {

Cut readRows(Arguments& in, size_t size) {
  const size_t width = sizeUpTo(in, kMaxLength);
  in.require(width > 0 && size % width == 0, "the width must divide the length");
  return Rows{width};
}

Cut readSegments(Arguments& in, size_t) {
  const Span offsets = in.input(Type::kUint32);
  in.require(offsets.size > 0 && offsets.size <= kMaxLength, "the number of offsets is out of range");
  return Segments{offsets};
}

Cut readGroups(Arguments& in, size_t size) { return groupsOf(in, size); }

Cut readRolling(Arguments& in, size_t size) {
  return Rolling{sizeUpTo(in, size), sizeUpTo(in, size), sizeUpTo(in, SIZE_MAX)};
}

Cut readRollingBy(Arguments& in, size_t size) {
  const Span times = in.typedInput();
  const double span = in.real();
  const Span reach = in.input(Type::kUint64);
  in.require(times.size == size, "the times differ in length");
  in.require(reach.size == 1, "the reach must be one integer");
  return RollingBy{times, span, *reach.as<uint64_t>(), in.flag(), in.flag(), sizeUpTo(in, SIZE_MAX)};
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

Cut readCut(Arguments& in, const Column& column) {
  constexpr Cut (*kReaders[])(Arguments&, size_t) = {readRows, readSegments, readGroups, readRolling,
                                                     readRollingBy};
  return kReaders[in.below(std::size(kReaders))](in, column.size());
}

}  // namespace unboxed::parts
