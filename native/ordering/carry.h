// Selects and sorts rows: a column of keys, and other columns that move with it.
//
// The read-only search finds the key to split at, so rows are only ever swapped into their final side, in
// place. Only short pieces are sorted through a permutation, which keeps the scratch small and in cache.
#pragma once

#include <cstring>
#include <vector>

#include "base/scratch.h"
#include "columns/tuning.h"
#include "ordering/tuning.h"
#include "search/key_of_rank.h"
#include "sorting/argsort.h"

namespace unboxed {

// Yields the positions, from `begin` to `end`, of the keys inside some bounds.
template <class K>
class Positions {
 public:
  Positions(const Source<K>& source, size_t begin, size_t end, Bounds<K> bounds)
      : source_(source), bounds_(bounds), next_(begin), end_(end) {}

  // Returns how many positions can be read with `[]`. Zero means that there are no more.
  size_t ready() {
    while (taken_ == found_ && next_ < end_) {
      base_ = next_;
      next_ += std::min(kBlock<K>, end_ - next_);
      source_.forEachBlock(base_, next_, [&](const Block<K>& block) {
        found_ = source_.locate(block, bounds_, offsets_, kStreaming).kept;
      });
      taken_ = 0;
    }
    return found_ - taken_;
  }

  size_t operator[](size_t i) const { return base_ + size_t(offsets_[taken_ + i]); }
  void skip(size_t count) { taken_ += count; }

 private:
  const Source<K>& source_;
  const Bounds<K> bounds_;
  size_t next_, end_, base_ = 0, found_ = 0, taken_ = 0;
  BlockBuffer<K> offsets_;
};

template <class K>
class CarriedRows {
 public:
  // `columns` are all the columns that move, the keys among them. They are of one length.
  CarriedRows(const Source<K>& keys, std::vector<Span> columns) : keys_(keys), columns_(std::move(columns)) {}

  void select(size_t rank) const { splitAround(0, keys_.size(), rank); }

  // Puts the first `count` rows in order.
  void sortFirst(size_t count) const {
    const size_t piece = std::min(std::max(kRowsPerPiece, keys_.size() / 64), count);
    const Workspace workspace = {piece, Scratch<int64_t>(piece), Scratch<uint32_t>(piece)};
    if (count > 0 && count < keys_.size()) select(count - 1);
    sort(0, count, workspace);
  }

 private:
  struct Workspace {
    size_t size;
    Scratch<int64_t> words;
    Scratch<uint32_t> order;
  };

  const Source<K>& keys_;
  const std::vector<Span> columns_;

  // Swaps rows until those before `boundary` are the ones with keys up to `last`.
  void swapAcross(size_t begin, size_t boundary, size_t end, K last) const {
    Positions<K> early(keys_, begin, boundary, {K(last + 1), kGreatest<K>});
    Positions<K> late(keys_, boundary, end, {kLeast<K>, last});
    while (early.ready() > 0 && late.ready() > 0) {
      const size_t count = std::min(early.ready(), late.ready());
      for (const Span& column : columns_) {
        withWord(column.type, [&](auto word) {
          auto* elements = column.as<decltype(word)>();
          for (size_t i = 0; i < count; i++) std::swap(elements[early[i]], elements[late[i]]);
        });
      }
      early.skip(count);
      late.skip(count);
    }
  }

  // Gathers the rows whose key is that of the row due at `position`, with the lesser rows before them and the
  // greater after. Returns where they begin and end.
  std::pair<size_t, size_t> splitAround(size_t begin, size_t end, size_t position) const {
    const Source<K> keys = keys_.slice(begin, end - begin);
    const K key = keyOfRank(keys, position - begin);
    const Sieved counts = keys.count({key, key});
    // The limits only matter if another thread is rewriting the keys: each side must still be shorter.
    const size_t first = std::min(begin + counts.below, position);
    const size_t last = std::max(begin + counts.below + counts.kept, position + 1);
    if (key != kLeast<K>) swapAcross(begin, first, end, key - 1);
    if (key != kGreatest<K>) swapAcross(first, last, end, key);
    return {first, last};
  }

  void sort(size_t begin, size_t end, const Workspace& workspace) const {
    const size_t n = end - begin;
    if (n > workspace.size) {
      const auto [first, last] = splitAround(begin, end, begin + n / 2);
      sort(begin, first, workspace);
      sort(last, end, workspace);
    } else if (n > 1) {
      argsort(keys_.slice(begin, n), workspace.words.data(), workspace.order.data());
      for (const Span& column : columns_) permute(column.slice(begin, n), workspace);
    }
  }

  static void permute(Span column, const Workspace& workspace) {
    withWord(column.type, [&](auto word) {
      using Word = decltype(word);
      Word* gathered = reinterpret_cast<Word*>(workspace.words.data());
      const Word* elements = column.as<Word>();
      std::transform(&workspace.order[0], &workspace.order[column.size], gathered,
                     [&](uint32_t i) { return elements[i]; });
      std::memcpy(column.data, gathered, column.bytes());
    });
  }
};

}  // namespace unboxed
