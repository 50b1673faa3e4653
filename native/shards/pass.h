// What one pass learns of each group: a sample in the first round, and the findings of a scan in each later
// one. It learns from data that is here, or from the replies of shards.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "search/scanner.h"
#include "shards/reply.h"
#include "shards/request.h"
#include "shards/samples.h"

namespace unboxed {

// The interface of a pass, whichever the width of its keys.
class AnyPass {
 public:
  virtual ~AnyPass() = default;

  struct Read {
    uint64_t present = 0, checksum = 0;
    // The time that the call took, as a number of keys.
    size_t work = 0;
  };

  // Reads some values of one group.
  virtual Read read(const Context& context, size_t group, const Column& values) = 0;
  // Frees some memory if the pass holds too much, and returns the work that this took. It returns 0
  // otherwise.
  virtual size_t tidy() = 0;
  // Call this after the last `read`.
  virtual void finishReading() = 0;

  virtual Totals totals(size_t group) = 0;
  // Writes what was learnt of a group, and `merge` adds that to another pass.
  virtual void write(MessageWriter& out, size_t group) = 0;
  virtual void merge(MessageReader& in, size_t group, const Totals& totals) = 0;
};

template <class K>
class Pass final : public AnyPass {
 public:
  // `request` outlives this. The pass stands for `shards` shards: one if it reads data, and all if it merges.
  Pass(Type type, const Request& request, uint64_t shards, uint64_t seed)
      : order_(Order<K>::of(type, false)),
        request_(request),
        samples_(request, shards, seed),
        findings_(request.plans.size()) {}

  Read read(const Context& context, size_t group, const Column& values) override {
    const Source<K> source({context.simd}, values.omittingNans(false), order_);
    Read read = {0, 0, values.size() + kWorkPerVisit};
    const bool scans = request_.scans(group);
    const bool isShort = scans && values.size() * request_.plans[group].size() <= kMostPlainComparisons;
    if (scans) read.work += workToVisit(group);
    if (scans && !isShort && (!scanner_ || scannedGroup_ != group)) beginScanning(source.context, group);
    BlockBuffer<K> room;
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      // The checksum comes first, so that the sample finds its keys in the cache.
      read.checksum += source.kernels().checksum(source.filled(block, 0, room), block.count);
      read.present += block.count - block.absent;
      if (scans) isShort ? scanShort(source, block, findings(group), room) : scanner_->read(source, block);
      if (request_.isForSample()) sampleFrom(source, block, group, room);
    });
    return read;
  }

  size_t tidy() override { return samples_.isOverBudget() ? samples_.thinNext() : 0; }

  void finishReading() override {
    if (scanner_) scanner_->finish();
    scanner_.reset();
  }

  Totals totals(size_t group) override {
    if (request_.isForSample()) return {Amount::ofKeys(sample(group).seen()), nansOf(group)};
    return findings_[group] ? findings_[group]->totals : Totals{};
  }

  void write(MessageWriter& out, size_t group) override {
    if (request_.isForSample()) return writeSample(out, sample(group).sample());
    writeFindings(out, findings(group), request_.groupKeys.has_value());
  }

  void merge(MessageReader& in, size_t group, const Totals& totals) override {
    if (!request_.isForSample()) return mergeFindings(in, totals, findings(group));
    const uint64_t most = request_.groupKeys ? kMostGroupSample : request_.sampleBytes / sizeof(K);
    const size_t size = size_t(in.take(std::min(most, totals.numbers.count)));
    const K* keys = takeKeysInside(in, size, order_.numbers());
    if (!in.isSound()) return;
    samples_.merge(group, keys, size, totals.numbers.count);
    nansOf(group) += totals.nans;
  }

  Reservoir<K>& sample(size_t group) { return samples_.of(group); }

  // Findings have no huge pages: a pass may fill little of them, and the event loop would wait for each page.
  Findings<K>& findings(size_t group) {
    auto& own = findings_[group];
    if (!own) own = std::make_unique<Findings<K>>(convertPlan<K>(request_.plans[group]), Use::kSparse);
    return *own;
  }

 private:
  const Order<K> order_;
  const Request& request_;
  GroupSamples<K> samples_;
  std::vector<uint64_t> nans_;
  std::vector<std::unique_ptr<Findings<K>>> findings_;
  // A scanner's buffers are too large for each group to have its own, so there is one, for the group read
  // last.
  std::optional<Scanner<K>> scanner_;
  size_t scannedGroup_ = 0;
  std::vector<Tally> tallies_;

  uint64_t& nansOf(size_t group) {
    if (nans_.size() <= group) nans_.resize(group + 1);
    return nans_[group];
  }

  // The first visit to a group also clears its counts of digits.
  size_t workToVisit(size_t group) const {
    size_t work = request_.plans[group].size() * kWorkPerVisit;
    if (findings_[group]) return work;
    for (const Bracket<int64_t>& bracket : request_.plans[group])
      work += kWorkPerVisit + 8 * bracket.digits();
    return work;
  }

  void beginScanning(const Context& context, size_t group) {
    finishReading();
    scanner_.emplace(context, findings(scannedGroup_ = group));
  }

  // Does what a scanner would, for a few values. It compares each with the ends of every bracket.
  void scanShort(const Source<K>& source, const Block<K>& block, Findings<K>& findings, K* keys) {
    const Sieved numbers = source.sieve(block, order_.numbers(), keys, kCached);
    tallies_.clear();
    for (size_t i = 0; i < findings.plan.size(); i++) {
      const auto [low, high] = findings.plan[i].bounds;
      K inside[kMostPlainComparisons];
      size_t belowLow = 0, throughHigh = 0, equalToHigh = 0, kept = 0;
      for (size_t j = 0; j < numbers.kept; j++) {
        const K key = inside[kept] = keys[j];
        belowLow += key < low, throughHigh += key <= high, equalToHigh += key == high;
        kept += (key > low) & (key < high);
      }
      const size_t belowHigh = throughHigh - equalToHigh;
      tallies_.push_back({Amount::ofKeys(belowLow), Amount::ofKeys(belowHigh - kept),
                          Amount::ofKeys(belowHigh), Amount::ofKeys(throughHigh)});
      if (kept > 0) findings.offer(i, inside, kept);
    }
    findings.add({Amount::ofKeys(numbers.kept), numbers.nans}, tallies_);
  }

  void sampleFrom(const Source<K>& source, const Block<K>& block, size_t group, K* room) {
    const K last = order_.numbers().high;
    const auto greatest = [&] {
      return ~source.kernels().least(block.elements, block.count, order_.reversed());
    };
    if (block.present == nullptr && (last == kGreatest<K> || greatest() <= last))
      return samples_.add(group, block.elements, block.count, order_);
    const Sieved numbers = source.sieve(block, order_.numbers(), room, kCached);
    samples_.add(group, room, numbers.kept, {});
    nansOf(group) += numbers.nans;
  }
};

// Makes an `OfKey<K>`, where `K` is the key of the elements of `type`.
template <class Any, template <class> class OfKey, class... Arguments>
std::unique_ptr<Any> makeForType(Type type, Arguments&&... arguments) {
  if (widthOf(type) == 8) return std::make_unique<OfKey<int64_t>>(type, arguments...);
  return std::make_unique<OfKey<int32_t>>(type, arguments...);
}

}  // namespace unboxed
