// The first k keys of the order, and their positions, without moving the input.
//
// For a small k, the input is divided into runs of equal length, and one pass takes the least key of each.
// The k runs with the least of those hold the k least keys, so only they are read again. Unlike a heap or a
// running threshold, this costs the same whatever the order of the input.
#pragma once

#include <cstring>
#include <vector>

#include "base/scratch.h"
#include "columns/tuning.h"
#include "ordering/tuning.h"
#include "search/key_of_rank.h"
#include "sorting/argsort.h"

namespace unboxed {

// The runs of a source that hold its first k keys, and a key that none of those k exceeds.
template <class K>
class Candidates {
 public:
  // The number of keys to find: k, unless fewer are present.
  size_t count;
  K limit = kLeast<K>;

  // With `nansTie`, NaNs count as one key, as stable positions need; `limit` may then be any NaN.
  Candidates(const Source<K>& source, size_t k, bool nansTie)
      : count(k), source_(source), runLength_(runLengthFor(source.size(), k)) {
    if (k <= source.size() / runLength_ / kRunsPerChosen && chooseRuns(k, nansTie)) return;
    runLength_ = source.size();
    begins_ = {0};
    mostBelow_ = count = std::min(k, source.countPresent());
    if (count > 0) limit = keyOfRank(source, count - 1);
  }

  // As `Source::forEachBlock` over the runs, except that `f` also gets the distance to the next block to
  // prefetch.
  template <class F>
  void forEachBlock(const F& f) const {
    for (size_t i = 0; i < begins_.size(); i++) {
      const size_t begin = begins_[i];
      Lookahead ahead = kStreaming;
      if (i + 1 < begins_.size()) ahead.distance = (begins_[i + 1] - begin) * sizeof(K);
      source_.forEachBlock(begin, std::min(source_.size() - begin, runLength_) + begin,
                           [&](const Block<K>& block) { f(block, ahead); });
    }
  }

  // The `count` least keys, in any order but with the greatest last. There is at least one.
  Scratch<K> leastKeys() const {
    const size_t k = count;
    Scratch<K> keys(mostBelow_ + kBlock<K> + kOutputSlack);
    size_t found = 0;
    if (limit != kLeast<K>) {
      forEachBlock([&](const Block<K>& block, Lookahead ahead) {
        const Bounds<K> below = {kLeast<K>, K(limit - 1)};
        found += source_.sieve(block, below, &keys[found], ahead).kept;
        found = std::min(found, mostBelow_);
      });
    }
    if (found >= k) select(source_.context, keys.data(), found, k - 1);
    if (found < k) std::fill(&keys[found], &keys[k], limit);
    return keys;
  }

 private:
  const Source<K>& source_;
  size_t runLength_;
  std::vector<size_t> begins_;
  // An upper bound on k, and on the number of keys in the runs that lie below `limit`.
  size_t mostBelow_;

  // Longer runs leave fewer to choose from, and more to read again.
  static size_t runLengthFor(size_t n, size_t k) {
    size_t run = kBlock<K>;
    while (run > kShortestRun && run * run * sizeof(K) / kBytesPerRun > n / k) run /= 2;
    return run;
  }

  void storeMinima(const Block<K>& block, K* minima) const {
    if (block.count <= runLength_) return void(*minima = source_.least(block));
    BlockBuffer<K> room;
    const K* elements = source_.filled(block, source_.order.bits(kGreatest<K>), room);
    source_.kernels().leastOfRuns(elements, block.count, source_.order, runLength_, minima);
  }

  // Chooses the k runs with the least minima. Returns false if that might take a run with no key present,
  // whose minimum looks like one of the greatest keys.
  bool chooseRuns(size_t k, bool nansTie) {
    const size_t n = source_.size(), runs = (n - 1) / runLength_ + 1;
    Scratch<K> minima(runs), reordered(runs);
    forEachShare(source_.threads(), runs, [&](size_t, size_t first, size_t last) {
      source_.forEachBlock(
          first * runLength_, last == runs ? n : last * runLength_,
          [&](const Block<K>& block) { storeMinima(block, &minima[block.position / runLength_]); });
    });
    if (nansTie) {
      for (size_t i = 0; i < runs; i++) minima[i] = source_.order.tiesOf(minima[i]).low;
    }
    std::copy_n(minima.data(), runs, reordered.data());
    select(source_.context, reordered.data(), runs, k - 1);
    if (!source_.column.isFull() && reordered[k - 1] >= source_.order.tiesOf(kGreatest<K>).low) return false;
    limit = reordered[k - 1];

    // Of the runs that tie at the limit, stability wants the earliest.
    size_t ties = size_t(std::count(&reordered[0], &reordered[k], limit));
    begins_.reserve(k);
    for (size_t i = 0; i < runs; i++) {
      if (minima[i] > limit || (minima[i] == limit && ties == 0)) continue;
      ties -= minima[i] == limit;
      begins_.push_back(i * runLength_);
    }
    mostBelow_ = k * runLength_;
    return true;
  }
};

// Stores the first elements of the order in `out`, which is not empty. Returns how many.
template <class K>
size_t firstValues(const Source<K>& source, Span out) {
  const Candidates<K> candidates(source, out.size, false);
  if (candidates.count == 0) return 0;
  const Scratch<K> keys = candidates.leastKeys();
  sort(source.context, keys.data(), candidates.count);
  source.storeElements(keys.data(), out.slice(0, candidates.count));
  return candidates.count;
}

// The positions of the first keys of the stable order, arranged so that those of equal keys ascend.
template <class K>
Scratch<uint32_t> firstPositions(const Source<K>& source, const Candidates<K>& candidates) {
  const size_t k = candidates.count;
  const Bounds<K> ties = source.order.tiesOf(candidates.leastKeys()[k - 1]);
  Scratch<uint32_t> positions(k);
  size_t found = 0;
  const auto collect = [&](Bounds<K> bounds) {
    BlockBuffer<K> offsets;
    candidates.forEachBlock([&](const Block<K>& block, Lookahead ahead) {
      if (found == k) return;
      const size_t kept = source.locate(block, bounds, offsets, ahead).kept;
      for (size_t i = 0; i < kept && found < k; i++)
        positions[found++] = uint32_t(block.position + size_t(offsets[i]));
    });
  };
  if (ties.low != kLeast<K>) collect({kLeast<K>, K(ties.low - 1)});
  collect(ties);
  // Positions are missing only if another thread is rewriting the input.
  std::fill(positions.data() + found, positions.data() + k, 0);
  return positions;
}

// Writes the first `most` positions of the stable argsort; at least one, and at most all. Returns how many
// there are.
template <class K>
size_t firstIndices(const Source<K>& source, size_t most, uint32_t* out) {
  Scratch<int64_t> words(most);
  if (most == source.size()) return argsort(source, words.data(), out);

  const Candidates<K> candidates(source, most, true);
  const size_t k = candidates.count;
  if (k == 0) return 0;
  const Scratch<uint32_t> positions = firstPositions(source, candidates);
  Scratch<K> elements(k);
  for (size_t i = 0; i < k; i++) elements[i] = source.order.bits(source.keyAt(positions[i]));
  Scratch<uint32_t> order(k);
  argsort(Source<K>(source.context, spanOfKeys(elements.data(), k), source.order), words.data(),
          order.data());
  for (size_t i = 0; i < k; i++) out[i] = positions[order[i]];
  return k;
}

}  // namespace unboxed
