// Reads the elements of one tile, without those that are absent, and finds where its parts lie among the
// rest. No algorithm for parts therefore knows of chunks, nulls or masks, and few know of NaN.
#pragma once

#include <algorithm>
#include <vector>

#include "base/scratch_buffer.h"
#include "columns/block.h"
#include "parts/cuts/layout.h"

namespace unboxed::parts {

// Says what becomes of the NaNs that a column does not omit.
enum class Nans {
  // The NaNs stay among the values.
  kKept,
  // A part that has a NaN is skipped.
  kPropagate,
};

// A part whose result is not found from its values.
struct SkippedPart {
  enum Reason { kTooFew, kEmpty, kNan } reason;
  size_t index;
  // The position of the part's first NaN, if that is the reason.
  size_t position;
};

class Batch {
 public:
  // Unless `origins` is null, it holds the position to report for each element of the column.
  Batch(const Context& context, const Column& column, const uint32_t* origins, Nans nans)
      : context_(context),
        column_(column.omittingNans(false)),
        origins_(origins),
        omitsNans_(column.omitsNans()),
        dropsNans_(omitsNans_ || nans == Nans::kPropagate) {}

  void load(const Tile& tile);

  const Values& values() const { return values_; }
  // Returns whether every element of the tile is among the values.
  bool isWhole() const { return values_.size == tile_.end - tile_.begin; }
  bool hasPropagatingNans() const { return !nans_.empty(); }

  // Returns the position in the user's input of one of the values.
  size_t positionOf(size_t value) const { return originOf(isWhole() ? value : offsets_[value]); }

  // Returns the element of `companion` at the position of each value, as a double. They are put in `room`
  // unless they already lie side by side.
  const double* gather(Span companion, ScratchBuffer<double>& room) const;

  // Returns which of the values is the element that `window` belongs to, or nothing if that is not in it.
  std::optional<size_t> ownValueOf(Part window) const {
    const size_t offset = window.index - tile_.begin;
    if (offset >= tile_.end - tile_.begin || (!isWhole() && before_[offset] == before_[offset + 1]))
      return {};
    const size_t value = isWhole() ? offset : before_[offset];
    return value - window.begin < window.size() ? std::optional(value) : std::nullopt;
  }

  // Returns the doubles of a tile that is not whole, each at its offset in the tile, with `filler` in the
  // gaps.
  const double* copyFilled(double filler, ScratchBuffer<double>& room) const;
  // Stores the number of values in each window of such a tile, or NaN if that is less than `minCount`.
  void countValues(EvenWindows windows, size_t minCount, double* counts) const;

  // Returns the parts of the tile that are not skipped, and calls `onSkipped` for each of the others.
  template <class F>
  Parts parts(const Cut& cut, size_t minCount, const F& onSkipped) {
    Part* const parts = parts_.reserve(tile_.count);
    listParts(cut, tile_, parts);
    const size_t first = mapUsualParts(parts, std::max<size_t>(minCount, 1));

    const uint32_t* const before = isWhole() ? nullptr : before_.data();
    const uint32_t *firstNan = nans_.data(), *lastNan = firstNan, *const noNan = firstNan + nans_.size();
    size_t count = first;
    for (size_t i = first; i < tile_.count; i++) {
      Part part = parts[i];
      while (firstNan < noNan && *firstNan < part.begin) firstNan++;
      while (lastNan < noNan && *lastNan < part.end) lastNan++;
      if (before != nullptr) part = {before[part.begin], before[part.end], part.index};

      if (part.size() + size_t(lastNan - firstNan) < minCount) {
        onSkipped(SkippedPart{SkippedPart::kTooFew, part.index, 0});
      } else if (firstNan < lastNan) {
        onSkipped(SkippedPart{SkippedPart::kNan, part.index, originOf(*firstNan)});
      } else if (part.size() == 0) {
        onSkipped(SkippedPart{SkippedPart::kEmpty, part.index, 0});
      } else {
        parts[count++] = part;
      }
    }
    return {parts, count};
  }

 private:
  const Context context_;
  const Column column_;
  const uint32_t* const origins_;
  const bool omitsNans_, dropsNans_;

  Tile tile_ = {};
  Values values_ = {};
  ScratchBuffer<int64_t> elements_;
  ScratchBuffer<Part> parts_;
  // Unless the tile is whole, these hold the number of values before each of its elements, and the offset in
  // the tile of each value.
  ScratchBuffer<uint32_t> before_, offsets_;
  // The offsets in the tile of the NaNs that propagate.
  std::vector<uint32_t> nans_;

  size_t originOf(size_t offset) const {
    return origins_ == nullptr ? tile_.begin + offset : origins_[tile_.begin + offset];
  }

  size_t mapUsualParts(Part* parts, size_t leastSize) const;
  bool borrow();
  template <class K>
  void copy();
  template <class K>
  void dropAbsent(const Block<K>& block, bool hasNans);
  void mapValues(size_t first, size_t count, const uint64_t* kept);
  void narrowIntegers();
};

}  // namespace unboxed::parts
