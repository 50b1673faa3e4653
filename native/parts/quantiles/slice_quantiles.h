// Quantiles of parts that are each read on their own, by a method that suits the length of each.
//
// Short parts wait until enough of one length have come to fill the lanes of a network. Longer ones are
// selected in a copy, and the longest are searched where they lie.
#pragma once

#include <optional>
#include <vector>

#include "parts/cuts/cut.h"
#include "parts/quantiles/network_rows.h"
#include "quantiles/rank_plan.h"
#include "runtime/context.h"

namespace unboxed::parts {

class SliceQuantiles {
 public:
  SliceQuantiles(const Context& context, const Quantiles& wanted) : context_(context), wanted_(wanted) {}

  void run(const Values& values, Parts parts, Results out);

  // Returns the ascending keys that the quantiles of one part lie between. They last until the next call.
  const int64_t* keysOfRanks(const Values& values, Part part);

 private:
  // The short parts of one length that are waiting for a network, and what all of that length share.
  struct Queue {
    RankPlan plan;
    std::optional<Network> network;
    size_t count = 0;
    Part parts[kRowLanes];
  };

  const Context context_;
  const Quantiles& wanted_;
  // The queue of each length is at that index.
  std::vector<Queue> queues_;
  // The plan for the last long part, and its length.
  RankPlan longPlan_;
  size_t longLength_ = 0;
  NetworkRows rows_;
  ScratchBuffer<int64_t> keys_, found_;
  ScratchBuffer<double> answers_;

  const RankPlan& planFor(size_t length);
  void runNetwork(Queue& queue, const Values& values, Results out);
  const int64_t* select(const RankPlan& plan, const Values& values, Part part);
  void runAlone(const RankPlan& plan, const Values& values, Part part, Results out);
};

}  // namespace unboxed::parts
