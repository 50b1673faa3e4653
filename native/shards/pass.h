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
    if (scans && (!scanner_ || scannedGroup_ != group)) read.work += beginScanning(source.context, group);
    BlockBuffer<K> room;
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      // The checksum comes first, so that the sample finds its keys in the cache.
      read.checksum += source.kernels().checksum(source.filled(block, 0, room), block.count);
      read.present += block.count - block.absent;
      if (scans) scanner_->read(source, block);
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

  uint64_t& nansOf(size_t group) {
    if (nans_.size() <= group) nans_.resize(group + 1);
    return nans_[group];
  }

  // Returns the work that this took.
  size_t beginScanning(const Context& context, size_t group) {
    size_t work = 0;
    for (const Bracket<int64_t>& bracket : request_.plans[group])
      work += kWorkPerVisit + (findings_[group] ? 0 : 8 * bracket.digits());
    finishReading();
    scanner_.emplace(context, findings(scannedGroup_ = group));
    return work;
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
