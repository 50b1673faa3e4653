#include "binding/arguments.h"

namespace unboxed {

Column Arguments::columnOfList(Type type, Access access) {
  constexpr size_t kHead = 2, kPerChunk = 3;
  if (items_.size() <= kHead || (items_.size() - kHead) % kPerChunk != 0)
    call_.throwTypeError("expected a typed array or a list of chunks");

  size_t size = 0;
  for (size_t i = kHead; i < items_.size(); i += kPerChunk) {
    Chunk chunk = {size, spanOf(items_[i], type, access), nullptr,
                   sizeBelow(items_[i + 2], uint64_t{1} << 53)};
    require(chunk.values.size <= kMaxLength - size, "the column is too long");
    if (!call_.isNull(items_[i + 1])) {
      const Span bitmap = spanOf(items_[i + 1], Type::kUint8, access);
      require(uint64_t{chunk.offset} + chunk.values.size <= uint64_t{bitmap.size} * 8,
              "a bitmap is too short");
      chunk.validity = bitmap.as<uint8_t>();
    }
    chunks_.push_back(chunk);
    size = chunk.end();
  }

  const Column column = Column(chunks_).omittingNans(call_.flagOf(items_[1]));
  if (call_.isNull(items_[0])) return column;
  const Span mask = spanOf(items_[0], Type::kUint8, access);
  require(mask.size == size, "the mask differs in length");
  return column.where(mask.as<uint8_t>());
}

Carry Arguments::carry(size_t size) {
  Carry columns;
  while (position_ < call_.size()) {
    columns.push_back(typedSpan());
    require(columns.back().size == size, "a carried vector differs in length");
  }
  return columns;
}

}  // namespace unboxed
