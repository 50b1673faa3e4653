// Drives the search over data in memory, of which each thread reads a share.
#pragma once

#include <algorithm>

#include "columns/tuning.h"
#include "search/digit_filter.h"
#include "search/readers.h"
#include "search/search.h"
#include "search/tuning.h"

namespace unboxed {

// As `answerInMemory`, for at most `kShortSearch` elements. It sorts a copy on the stack.
template <class K, class F>
Totals answerBySorting(const Source<K>& source, const Question& question, const F& f) {
  K keys[kShortSearch];
  const size_t n = source.copyKeys(keys);
  sort(source.context, keys, n);
  size_t numbers = n;
  while (numbers > 0 && keys[numbers - 1] > source.order.numbers().high) numbers--;
  const Totals totals = {Amount::ofKeys(numbers), n - numbers};
  const auto keyAt = [&](double rank) { return keys[std::min(size_t(int64_t(rank)), n - 1)]; };
  question.forEachRankPair(totals, [&](size_t i, const RankPair& ranks) {
    f(i, keyAt(ranks.low), keyAt(ranks.high), ranks.fraction);
  });
  return totals;
}

// This many samples balance the cost of drawing them against that of selecting inside the brackets.
inline size_t samplesFor(size_t n, size_t fractions) {
  const double root = std::cbrt(double(n)), factor = fractions == 1 ? kSampleFactor : 1.6 * kSampleFactor;
  return size_t(factor * root * root) / kSampleRun * kSampleRun;
}

inline bool bracketsBeatCopying(const std::vector<double>& fractions, size_t samples) {
  const std::vector<Interval> intervals = intervalsAround(fractions, double(samples), kBracketSigmas.most);
  double kept = 0;
  for (const Interval& each : intervals) kept += each.width();
  return intervals.size() <= kMostBrackets && kept < kMostKeptFraction;
}

template <class Reader, class Item = typename Reader::Item>
void scanInParallel(const Reader& reader, Findings<Item>& findings) {
  const size_t n = reader.source.size();
  // The cap keeps all the buffers small beside the input.
  const size_t perThread = tuned<size_t>(32 * Scanner<Item>::itemsFor(findings.plan) * sizeof(Item), 1);
  const size_t threads = std::min(reader.source.threads(), reader.source.column.bytes() / perThread + 1);
  std::vector<Scanner<Item>> scanners;
  scanners.reserve(threads);
  for (size_t i = 0; i < threads; i++)
    scanners.emplace_back(reader.source.context, findings, Reader::kLongestBlock);
  forEachShare(threads, n, [&](size_t thread, size_t begin, size_t end) {
    reader.scan(begin, end, scanners[thread]);
    scanners[thread].finish();
  });
}

template <class Reader, class Item = typename Reader::Item>
Found<KeyOfItem<Item>> searchInMemory(const Reader& reader, const Question& question) {
  const Context& context = reader.source.context;
  const size_t n = reader.source.size();
  Search<Item> search(question, reader.order(), kBracketSigmas);
  const std::vector<double> fractions = n < kBracketFrom ? std::vector<double>() : question.fractions();
  const size_t samples = fractions.empty() ? 0 : samplesFor(n, fractions.size());

  if (samples == 0 || !bracketsBeatCopying(fractions, samples)) {
    if constexpr (std::is_same_v<Reader, KeyReader<Item>>) {
      if (auto found = findThroughDigits(reader.source, question, fractions.size())) return std::move(*found);
    }
    const Scratch<Item> items(n);
    const Copied copied = reader.copy(items.data());
    search.resolve(context, copied.totals, items.data(), copied.size);
    return std::move(search).found();
  }

  Random random(n);
  const Scratch<Item> drawn(samples);
  const Sample<Item> sample = {drawn.data(), reader.sample(random, drawn.data(), samples),
                               double(n) / double(samples)};
  const size_t tenth = std::max(n * sizeof(KeyOfItem<Item>) / 10, kLeastSearchBudget);
  // The first brackets of keys without weights need no budget: they are known to be smaller than a copy,
  // which is the alternative.
  for (size_t budget = kIsWeighted<Item> ? tenth : SIZE_MAX; !search.isDone() && !context.isCancelled();
       budget = tenth) {
    Findings<Item> findings(search.plan(context, sample, budget));
    scanInParallel(reader, findings);
    search.resolve(context, findings);
  }
  return std::move(search).found();
}

// Calls `f(i, lowKey, highKey, fraction)` for each answer to `question`, and returns the totals.
template <class Reader, class F>
Totals answerInMemory(const Reader& reader, const Question& question, const F& f) {
  if constexpr (std::is_same_v<Reader, KeyReader<typename Reader::Item>>) {
    if (reader.source.size() <= kShortSearch) return answerBySorting(reader.source, question, f);
  }
  const auto found = searchInMemory(reader, question);
  found.forEachAnswer(f);
  return found.totals;
}

}  // namespace unboxed
