// Drives the search over data in memory, whose parts are read by threads.
#pragma once

#include <algorithm>

#include "columns/tuning.h"
#include "search/digit_filter.h"
#include "search/readers.h"
#include "search/search.h"
#include "search/tuning.h"

namespace unboxed {

// As `Found`, for every mark at once, and without allocating.
template <class K>
class ShortSorted {
 public:
  Census census;

  // The source has at most `kShortSearch` elements.
  explicit ShortSorted(const Source<K>& source) : size_(source.copyKeys(keys_)) {
    sort(source.context, keys_, size_);
    while (census.nans < size_ && keys_[size_ - 1 - census.nans] > source.order.numbers().high) census.nans++;
    census.numbers = Amount::ofKeys(size_ - census.nans);
  }

  K keyAt(double mark) const { return keys_[std::min(size_t(int64_t(mark)), size_ - 1)]; }

 private:
  K keys_[kShortSearch];
  const size_t size_;
};

// This many samples balance the cost of drawing them against that of selecting inside the brackets.
inline size_t samplesFor(size_t n, size_t shares) {
  const double root = std::cbrt(double(n)), factor = shares == 1 ? kSampleFactor : 1.6 * kSampleFactor;
  return size_t(factor * root * root) / kSampleRun * kSampleRun;
}

inline bool bracketsBeatCopying(const std::vector<double>& shares, size_t samples) {
  const std::vector<Stretch> stretches = stretchesAround(shares, double(samples), kBracketSigmas.most);
  double kept = 0;
  for (const Stretch& each : stretches) kept += each.share();
  return stretches.size() <= kMostBrackets && kept < kMostKeptShare;
}

template <class Reader, class Item = typename Reader::Item>
void scanInParallel(const Reader& reader, Findings<Item>& findings) {
  const size_t n = reader.source.size();
  // The cap keeps all the buffers small beside the input.
  const size_t perThread = tuned<size_t>(32 * Scanner<Item>::itemsFor(findings.plan) * sizeof(Item), 1);
  const size_t threads = std::min(reader.source.threads(), reader.source.column.bytes() / perThread + 1);
  std::vector<Scanner<Item>> scanners;
  scanners.reserve(threads);
  for (size_t i = 0; i < threads; i++) scanners.emplace_back(reader.source.context, findings);
  forEachShare(threads, n, [&](size_t part, size_t begin, size_t end) {
    reader.scan(begin, end, scanners[part]);
    scanners[part].finish();
  });
}

template <class Reader, class Item = typename Reader::Item>
Found<KeyOfItem<Item>> searchInMemory(const Reader& reader, const Question& question) {
  const Context& context = reader.source.context;
  const size_t n = reader.source.size();
  Search<Item> search(question, reader.order(), kBracketSigmas);
  const std::vector<double> shares = n < kBracketFrom ? std::vector<double>() : question.shares();
  const size_t samples = shares.empty() ? 0 : samplesFor(n, shares.size());

  if (samples == 0 || !bracketsBeatCopying(shares, samples)) {
    if constexpr (std::is_same_v<Reader, KeyReader<Item>>) {
      if (auto found = findThroughDigits(reader.source, question, shares.size())) return std::move(*found);
    }
    const Scratch<Item> items(n);
    const Copied copied = reader.copy(items.data());
    search.resolve(context, copied.census, items.data(), copied.size);
    return std::move(search).found();
  }

  Random random(n);
  const Scratch<Item> drawn(samples);
  const Sample<Item> sample = {drawn.data(), reader.sample(random, drawn.data(), samples),
                               double(n) / double(samples)};
  const size_t tenth = std::max(n * sizeof(KeyOfItem<Item>) / 10, kLeastSearchBudget);
  // The first brackets of plain keys are known to be smaller than a copy, which is the alternative.
  for (size_t budget = kIsWeighted<Item> ? tenth : SIZE_MAX; !search.isDone() && !context.isCancelled();
       budget = tenth) {
    Findings<Item> findings(search.plan(context, sample, budget));
    scanInParallel(reader, findings);
    search.resolve(context, findings);
  }
  return std::move(search).found();
}

// Calls `f(i, lowKey, highKey, fraction)` for each answer to `question`, and returns the census.
template <class Reader, class F>
Census answerInMemory(const Reader& reader, const Question& question, const F& f) {
  const auto answer = [&](const auto& found) {
    forEachAnswer(question, found, f);
    return found.census;
  };
  if constexpr (std::is_same_v<Reader, KeyReader<typename Reader::Item>>) {
    if (reader.source.size() <= kShortSearch) return answer(ShortSorted(reader.source));
  }
  return answer(searchInMemory(reader, question));
}

}  // namespace unboxed
