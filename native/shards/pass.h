// One pass over chunks that arrive one after another. It draws a sample, or scans.
#pragma once

#include <memory>

#include "search/reservoir.h"
#include "search/scanner.h"
#include "shards/orders.h"
#include "shards/reply.h"

namespace unboxed {

// What lets a shard hold the pass of either width of key.
class AnyPass {
 public:
  virtual ~AnyPass() = default;
  virtual void read(const Column& chunk) = 0;
  // Ends the pass, and writes the body of a reply.
  virtual void write(MessageWriter& out) = 0;
};

// Its memory has no huge pages: it may fill little of it, and the event loop would wait for each.
template <class K>
class Pass final : public AnyPass {
 public:
  Pass(const Context& context, Type type, const Orders& orders, uint64_t seed)
      : context_{context.simd}, order_(Order<K>::of(type, false)) {
    if (orders.plan.empty()) {
      reservoir_.emplace(orders.sampleBytes / sizeof(K), orders.shards, seed);
    } else {
      scanner_.emplace(context_, findings_.emplace(convertPlan<K>(orders.plan), Use::kSparse));
    }
  }

  void read(const Column& chunk) override {
    const Source<K> source(context_, chunk.omittingNans(false), order_);
    BlockBuffer<K> room;
    source.forEachBlock(0, source.size(), [&](const Block<K>& block) {
      // First, so that the keys of the sample come from the cache.
      signature_.checksum += source.kernels().checksum(source.filled(block, 0, room), block.count);
      scanner_ ? scanner_->read(source, block) : sampleFrom(source, block, room);
    });
  }

  // Ends the pass. Then `sample` or `findings` has what it learnt.
  Signature finish() {
    if (scanner_) {
      scanner_->finish();
      scanner_.reset();
      signature_.numbers = findings_->totals.numbers.count, signature_.nans = findings_->totals.nans;
    }
    return signature_;
  }

  Sample<K> sample() const { return reservoir_->sample(); }
  Findings<K>& findings() { return *findings_; }

  void write(MessageWriter& out) override {
    finish().write(out);
    reservoir_ ? writeSample(out, sample()) : writeFindings(out, findings());
  }

 private:
  const Context context_;
  const Order<K> order_;
  Signature signature_;
  std::optional<Reservoir<K>> reservoir_;
  std::optional<Findings<K>> findings_;
  std::optional<Scanner<K>> scanner_;

  void sampleFrom(const Source<K>& source, const Block<K>& block, K* room) {
    const K last = order_.numbers().high;
    const auto greatest = [&] {
      return ~source.kernels().least(block.elements, block.count, order_.reversed());
    };
    if (block.present == nullptr && (last == kGreatest<K> || greatest() <= last)) {
      reservoir_->add(block.elements, block.count, order_);
      signature_.numbers += block.count;
    } else {
      const Sieved numbers = source.sieve(block, order_.numbers(), room, kCached);
      reservoir_->add(room, numbers.kept, {});
      signature_.numbers += numbers.kept, signature_.nans += numbers.nans;
    }
  }
};

}  // namespace unboxed
