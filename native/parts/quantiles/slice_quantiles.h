// Quantiles of parts that do not overlap, by a method that suits the length of each.
//
// Short parts wait until enough of one length have come to fill the lanes of a network. Longer ones are
// selected in a copy, and the longest are searched where they lie.
#pragma once

#include <optional>
#include <vector>

#include "parts/cuts/cut.h"
#include "parts/quantiles/network_rows.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

class SliceQuantiles {
 public:
  SliceQuantiles(const Context& context, const Quantiles& wanted) : context_(context), wanted_(wanted) {}

  void run(const Values& values, Parts parts, Results out);

  // The keys that the quantiles of one part lie between, ascending. They last until the next call.
  const int64_t* keysOfRanks(const Values& values, Part part);

 private:
  // What all parts of one length need.
  struct Plan {
    // One quantile lies between two of the `ranks`.
    struct Blend {
      size_t low, high;
      Fraction fraction;
    };

    size_t length = 0;
    // They ascend, and do not repeat.
    std::vector<size_t> ranks;
    std::vector<Blend> blends;
    std::optional<Network> network;
    size_t waitingCount = 0;
    Part waiting[kRowLanes];
  };

  const Context context_;
  const Quantiles& wanted_;
  // By length, for the short parts.
  std::vector<Plan> plans_;
  Plan longPlan_;
  NetworkRows rows_;
  ScratchBuffer<int64_t> keys_, found_;
  ScratchBuffer<double> answers_;

  void prepare(Plan& plan, size_t length) const;
  void runWaiting(Plan& plan, const Values& values, Results out);
  const int64_t* select(const Plan& plan, const Values& values, Part part);
  void runAlone(const Plan& plan, const Values& values, Part part, Results out);
};

}  // namespace unboxed::parts
