// The input of every operation that only reads: chunks of one type, some of whose elements are left out.
#pragma once

#include <algorithm>
#include <vector>

#include "base/remote.h"
#include "base/span.h"

namespace unboxed {

struct Chunk {
  // The position of its first element in the column.
  size_t begin;
  Span values;
  // As in Arrow: element i is null if bit `offset + i` is clear, counting from the low end of each byte.
  // Without a bitmap, none is.
  const uint8_t* validity = nullptr;
  size_t offset = 0;

  size_t end() const { return begin + values.size; }
};

// A view, which owns nothing. An element is present unless it is null, masked out, or an omitted NaN;
// positions count the absent ones too. As with a `Span`, another thread may rewrite elements, bitmaps and
// mask at any time. All three may be remote, if the binding has asked for that.
class Column {
 public:
  // Implicit, since a vector is a column of one chunk.
  Column(Span span) : only_{0, span}, size_(span.size) {}

  // There is at least one chunk, and each begins where the one before ends. They must outlive the column.
  explicit Column(const std::vector<Chunk>& chunks)
      : only_(chunks[0]),
        chunks_(chunks.size() > 1 ? &chunks : nullptr),
        size_(chunks.back().end()),
        hasBitmaps_(std::any_of(chunks.begin(), chunks.end(), [](const Chunk& c) { return c.validity; })) {}

  Type type() const { return only_.values.type; }
  size_t size() const { return size_; }
  size_t bytes() const { return size_ * widthOf(type()); }

  // A byte for each element, which is masked out if that is zero; or null.
  const uint8_t* mask() const { return mask_; }
  bool omitsNans() const { return omitsNans_; }
  bool hasBitmaps() const { return hasBitmaps_; }

  // Whether every element is sure to be present.
  bool isFull() const { return !hasBitmaps_ && mask_ == nullptr && !omitsNans_; }
  // Whether the column is no more than `span()`, and that can be read directly.
  bool isPlain() const { return isFull() && chunks_ == nullptr && !isRemote(only_.values.data); }
  Span span() const { return only_.values.slice(first_, size_); }

  Column where(const uint8_t* mask) const {
    Column column = *this;
    column.mask_ = mask;
    return column;
  }

  Column omittingNans(bool omits) const {
    Column column = *this;
    column.omitsNans_ = omits && isFloat(type());
    return column;
  }

  Column slice(size_t begin, size_t count) const {
    Column column = where(mask_ == nullptr ? nullptr : mask_ + begin);
    column.first_ += begin;
    column.size_ = count;
    return column;
  }

  // Finds elements by position, for positions that never fall.
  class Cursor {
   public:
    // `position` is less than the size, and no greater than any that will be sought.
    Cursor(const Column& column, size_t position) : chunk_(&column.only_), first_(column.first_) {
      if (column.chunks_ == nullptr) return;
      chunk_ = &*std::partition_point(column.chunks_->begin(), column.chunks_->end(),
                                      [&](const Chunk& chunk) { return chunk.end() <= first_ + position; });
    }

    // Moves to the chunk that holds `position`, and returns the index of that element in it.
    size_t seek(size_t position) {
      while (chunk_->end() <= first_ + position) chunk_++;
      return first_ + position - chunk_->begin;
    }

    const Chunk& chunk() const { return *chunk_; }

   private:
    const Chunk* chunk_;
    size_t first_;
  };

  // Calls `f(piece)` for the part of each chunk that lies among `count` elements from `position`. The `begin`
  // of a piece counts from there.
  template <class F>
  void forEachPiece(size_t position, size_t count, const F& f) const {
    if (count == 0) return;
    Cursor cursor(*this, position);
    for (size_t done = 0, size; done < count; done += size) {
      const size_t i = cursor.seek(position + done);
      const Chunk& chunk = cursor.chunk();
      size = std::min(count - done, chunk.values.size - i);
      f(Chunk{done, chunk.values.slice(i, size), chunk.validity, chunk.offset + i});
    }
  }

 private:
  // The first chunk is held here, so that a vector needs no list.
  Chunk only_;
  const std::vector<Chunk>* chunks_ = nullptr;
  size_t first_ = 0, size_;
  const uint8_t* mask_ = nullptr;
  bool hasBitmaps_ = false, omitsNans_ = false;
};

}  // namespace unboxed
