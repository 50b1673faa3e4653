// A copy of floating-point group keys as 32-bit integers, which can be grouped through a table. Ids, years
// and status codes arrive as doubles whenever they come from rows or plain arrays.
#pragma once

#include <cstring>
#include <vector>

#include "base/scratch.h"
#include "columns/source.h"

namespace unboxed::parts {

// Converts a block of floats, and returns whether each that is present is an integer of 32 bits.
template <class K>
bool toIntegers(const Source<K>& floats, const Block<K>& block, int32_t* out) {
  K room[kBlock<K>];
  double converted[kBlock<K>];
  const Block<K> filled = {floats.filled(block, 0, room), block.count, block.position};
  return floats.context.simd->toIntegers(floats.doubles(filled, converted), block.count, out);
}

class WholeKeys {
 public:
  explicit WholeKeys(size_t n) : n_(n), integers_(n), validity_(n / 8 + 1) {}

  // Copies the keys. Returns false as soon as one that is present is not an integer of 32 bits.
  template <class K>
  bool read(const Source<K>& floats) {
    BlockRoom<K> room;
    for (size_t position = 0, count; position < n_; position += count) {
      const Block<K> block = floats.read(position, count = std::min(kBlock<K>, n_ - position), room);
      if (!toIntegers(floats, block, &integers_[position])) return false;
      if (block.present == nullptr) {
        std::memset(&validity_[position / 8], 0xFF, (count + 7) / 8);
      } else {
        std::memcpy(&validity_[position / 8], block.present, (count + 7) / 8);
      }
      hasAbsent_ |= block.absent > 0;
    }
    return true;
  }

  Column column() const {
    return Column(std::vector<Chunk>{
        {0, {Type::kInt32, integers_.data(), n_}, hasAbsent_ ? validity_.data() : nullptr}});
  }

 private:
  const size_t n_;
  const Scratch<int32_t> integers_;
  const Scratch<uint8_t> validity_;
  bool hasAbsent_ = false;
};

}  // namespace unboxed::parts
