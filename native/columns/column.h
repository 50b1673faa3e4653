// A column is the input of every operation that only reads. It is a list of chunks of one type, some of whose
// elements may be absent.
#pragma once

#include <algorithm>
#include <vector>

#include "base/remote.h"
#include "base/span.h"

namespace unboxed {

struct Chunk {
  // This is the position of the chunk's first element in its column.
  size_t begin;
  Span values;
  // In this validity bitmap, as in Arrow's, element i is null if bit `offset + i` is clear, counting from the
  // low end of each byte. A chunk with no bitmap has no nulls.
  const uint8_t* validity = nullptr;
  size_t offset = 0;

  size_t end() const { return begin + values.size; }
};

// A column is a view, and owns nothing. An element is present unless it is null, masked out, or an omitted
// NaN; positions count the absent ones too. As with a `Span`, another thread may rewrite the elements, the
// bitmaps and the mask at any time. They may also be remote (see base/remote.h), if the binding has asked for
// that.
class Column {
 public:
  // This conversion is implicit, since a vector is a column of one chunk.
  Column(Span span) : firstChunk_{0, span}, size_(span.size) {}

  // There must be at least one chunk, each beginning where the one before ends. A list of several must
  // outlive the column.
  explicit Column(const std::vector<Chunk>& chunks)
      : firstChunk_(chunks[0]),
        chunks_(chunks.size() > 1 ? &chunks : nullptr),
        size_(chunks.back().end()),
        hasBitmaps_(std::any_of(chunks.begin(), chunks.end(), [](const Chunk& c) { return c.validity; })) {}

  Type type() const { return firstChunk_.values.type; }
  size_t size() const { return size_; }
  size_t bytes() const { return size_ * widthOf(type()); }

  // The mask has a byte for each element, and a zero masks that element out. It is null if there is no mask.
  const uint8_t* mask() const { return mask_; }
  bool omitsNans() const { return omitsNans_; }
  bool hasBitmaps() const { return hasBitmaps_; }

  // A column is full if nothing could make an element absent.
  bool isFull() const { return !hasBitmaps_ && mask_ == nullptr && !omitsNans_; }
  // A column is plain if it is full and lies in one local chunk, so that `span()` can be read directly.
  bool isPlain() const { return isFull() && chunks_ == nullptr && !isRemote(firstChunk_.values.data); }
  Span span() const { return firstChunk_.values.slice(start_, size_); }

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
    column.start_ += begin;
    column.size_ = count;
    return column;
  }

  // A cursor finds the chunk of each position in an ascending sequence, in amortised constant time.
  class Cursor {
   public:
    // `position` must be less than the column's size, and no greater than any that `seek` will be given.
    Cursor(const Column& column, size_t position) : chunk_(&column.firstChunk_), start_(column.start_) {
      if (column.chunks_ == nullptr) return;
      chunk_ = &*std::partition_point(column.chunks_->begin(), column.chunks_->end(),
                                      [&](const Chunk& chunk) { return chunk.end() <= start_ + position; });
    }

    // Moves to the chunk that holds `position`, and returns the index of that element in it.
    size_t seek(size_t position) {
      while (chunk_->end() <= start_ + position) chunk_++;
      return start_ + position - chunk_->begin;
    }

    const Chunk& chunk() const { return *chunk_; }

   private:
    const Chunk* chunk_;
    size_t start_;
  };

  // Calls `f(piece)` for each chunk that overlaps the `count` elements from `position`. The piece is the
  // chunk trimmed to that range, and its `begin` counts from `position`.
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
  Chunk firstChunk_;
  const std::vector<Chunk>* chunks_ = nullptr;
  size_t start_ = 0, size_;
  const uint8_t* mask_ = nullptr;
  bool hasBitmaps_ = false, omitsNans_ = false;
};

}  // namespace unboxed
