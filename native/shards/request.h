// The body of a request: what one pass over the data is to do.
//
// A search has one group for each group key. An unkeyed search has the single group 0, and no group keys.
#pragma once

#include <optional>
#include <vector>

#include "search/plan.h"
#include "shards/group_keys.h"
#include "shards/message.h"
#include "shards/tuning.h"

namespace unboxed {

struct Request {
  // The first pass draws a sample, and only a request for that gives the number of shards. Otherwise this is
  // 0.
  uint64_t shards = 0;
  // The most bytes that the samples of one shard should take.
  size_t sampleBytes = 0;
  // For a later pass, the plan of each group, with keys of either width. A group that needs no scan has an
  // empty plan, or lies past the end.
  std::vector<Plan<int64_t>> plans;
  // Only a keyed search has these. Reading data adds those that it meets.
  std::optional<GroupKeys> groupKeys;

  bool isForSample() const { return shards > 0; }
  bool scans(size_t group) const { return group < plans.size() && !plans[group].empty(); }

  // The groups that are scanned are written in order of number. The reader numbers them anew, from 0.
  void write(MessageWriter& out) const;
  void read(MessageReader& in);
};

template <class To, class From>
Plan<To> convertPlan(const Plan<From>& plan) {
  Plan<To> converted;
  converted.reserve(plan.size());
  for (const Bracket<From>& each : plan)
    converted.push_back(
        {{To(each.bounds.low), To(each.bounds.high)}, each.capacity, each.digitBits, each.joinsPrevious});
  return converted;
}

}  // namespace unboxed
