// The body of a request: what one pass is to do.
#pragma once

#include "base/tuning.h"
#include "search/plan.h"
#include "shards/message.h"

namespace unboxed {

// No request can ask for more memory than this.
constexpr size_t kMostSearchBytes = tuned(1 << 30, 1 << 20);
constexpr uint64_t kMostShards = UINT32_MAX;

struct Orders {
  // How many shards there are. Only a request for a sample says so; otherwise this is 0.
  uint64_t shards = 0;
  // The most bytes that the sample of each may take.
  size_t sampleBytes = 0;
  // For a scan, with keys of either width. It is empty for a sample.
  Plan<int64_t> plan;

  void write(MessageWriter& out) const {
    if (plan.empty()) return out.put(shards), out.put(sampleBytes);
    out.put(plan.size());
    for (const Bracket<int64_t>& bracket : plan) {
      for (uint64_t word :
           {uint64_t(bracket.bounds.low), uint64_t(bracket.bounds.high), uint64_t{bracket.capacity},
            uint64_t(bracket.digitBits), uint64_t{bracket.joinsPrevious}})
        out.put(word);
    }
  }

  static Orders read(MessageReader& in) {
    Orders orders;
    if (in.header.round > 1) {
      orders.readPlan(in);
    } else {
      orders = {in.take(kMostShards), size_t(in.take(kMostSearchBytes)), {}};
      in.require(in.header.round == 1 && in.header.shard < orders.shards);
    }
    return orders;
  }

 private:
  void readPlan(MessageReader& in) {
    constexpr size_t kBracketBytes = 5 * message::kWord;
    const uint64_t count = in.take(kMostPlanBrackets);
    in.require(count > 0 && in.header.type);
    if (!in.holds(count, kBracketBytes)) return;

    const bool isWide = widthOf(*in.header.type) == 8;
    const Bounds<int64_t> keys =
        isWide ? Bounds<int64_t>{} : Bounds<int64_t>{kLeast<int32_t>, kGreatest<int32_t>};
    uint64_t bytes = 0, groups = 0;
    for (uint64_t i = 0; i < count; i++) {
      const Bracket<int64_t> bracket = {{int64_t(in.take()), int64_t(in.take())},
                                        size_t(in.take(kMostSearchBytes)),
                                        int(in.take(kMostDigitBits)),
                                        in.take(i > 0) != 0};
      const auto [low, high] = bracket.bounds;
      in.require(low >= keys.low && low <= high && high <= keys.high &&
                 (i == 0 || low > plan.back().bounds.high));
      in.require(bracket.capacity == 0 || bracket.digitBits == 0);
      if (!in.isSound()) return;
      bytes += uint64_t{bracket.capacity} * (isWide ? 8 : 4) + bracket.digits() * message::kWord;
      groups += !bracket.joinsPrevious;
      plan.push_back(bracket);
    }
    in.require(bytes <= kMostSearchBytes && groups <= kMostRanges);
  }
};

template <class To, class From>
Plan<To> convertPlan(const Plan<From>& plan) {
  Plan<To> converted;
  for (const Bracket<From>& each : plan)
    converted.push_back(
        {{To(each.bounds.low), To(each.bounds.high)}, each.capacity, each.digitBits, each.joinsPrevious});
  return converted;
}

}  // namespace unboxed
