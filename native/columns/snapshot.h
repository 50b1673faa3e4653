// A snapshot is a copy of a column, for work that outlasts the call that was given the column. It is made a
// slice at a time, so that the event loop can turn in between.
#pragma once

#include <cstring>
#include <vector>

#include "base/scratch.h"
#include "columns/block.h"

namespace unboxed {

// A span of uninitialised elements that owns its memory.
struct OwnedSpan {
  OwnedSpan(Type type, size_t size)
      : memory(size / (8 / widthOf(type)) + 1), span{type, memory.data(), size} {}

  const Scratch<uint64_t> memory;
  const Span span;
};

class Snapshot {
 public:
  Snapshot(Type type, size_t size) : values_(type, size) {}

  Span span() const { return values_.span; }
  size_t missing() const { return span().size - filled_; }

  // Makes the system supply the pages that are still to be filled, so that `append` need not wait for them. A
  // huge page can take tens of milliseconds, if memory must be compacted or fetched from a hypervisor.
  void touch(const Context& context) const {
    constexpr size_t kPageBytes = 4096;
    const Span rest = span().slice(filled_, missing());
    for (size_t i = 0; i < rest.bytes() && !context.isCancelled(); i += kPageBytes) rest.as<char>()[i] = 0;
  }

  // Copies the values and nulls of `slice`, which has the snapshot's type and at most `missing()` elements.
  void append(const Column& slice) {
    if (slice.hasBitmaps()) validity_.resize(span().size / kWordBits + 1, ~uint64_t{0});
    slice.forEachPiece(0, slice.size(), [&](Chunk piece) {
      piece.begin += filled_;
      std::memcpy(span().slice(piece.begin, 0).data, piece.values.data, piece.values.bytes());
      if (piece.validity != nullptr) dropNulls(piece, validity_.data());
    });
    filled_ += slice.size();
  }

  // Returns a view of the copy, which must be complete.
  Column column() const {
    const auto* bitmap = validity_.empty() ? nullptr : reinterpret_cast<const uint8_t*>(validity_.data());
    // The temporary list is safe, since a column holds a single chunk by value.
    return Column(std::vector<Chunk>{{0, span(), bitmap}});
  }

 private:
  const OwnedSpan values_;
  std::vector<uint64_t> validity_;
  size_t filled_ = 0;
};

}  // namespace unboxed
