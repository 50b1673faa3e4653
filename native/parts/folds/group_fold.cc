#include "parts/folds/group_fold.h"

#include "parts/groups/ids.h"

namespace unboxed::parts {

template <class K>
const K* GroupReader::readWithIds(size_t position, size_t count, BlockRoom<K>& room) {
  const Block<K> block = readBlock(context_, column_, position, count, room);
  readIds(context_, groups_, block, ids_);
  return block.elements;
}

const int64_t* GroupReader::read(size_t position, size_t count) {
  double* const doubles = reinterpret_cast<double*>(room_.elements);
  if (widthOf(column_.type()) < 8) {
    BlockRoom<int32_t> narrow;
    context_.kernels<int32_t>().toDoubles(readWithIds(position, count, narrow), count, column_.type(),
                                          doubles);
    return room_.elements;
  }
  const int64_t* const elements = readWithIds(position, count, room_);
  if (scale_ == 1) return elements;
  for (size_t i = 0; i < count; i++) doubles[i] = bitCast<double>(elements[i]) * scale_;
  return room_.elements;
}

}  // namespace unboxed::parts
