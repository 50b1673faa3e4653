// The end of a search that asks. It finds exact quantiles of data that comes in chunks, or lies on shards.
#pragma once

#include <memory>
#include <vector>

#include "quantiles/request.h"
#include "shards/endpoint.h"

namespace unboxed {

class AnyRounds;
struct Answers;

// In each round a coordinator is given all the chunks, or a reply from every shard. Then it advances.
class Coordinator final : public Endpoint {
 public:
  // With no shards, it takes chunks. `searchId` tells its messages from those of any other search.
  Coordinator(Quantiles quantiles, bool isKeyed, uint64_t memory, uint64_t shards, uint64_t searchId);
  ~Coordinator() override;

  // In `request` and `merge`, `shard` is less than `shards()`.
  Message request(uint64_t shard) const;
  // `reply` is bytes that are aligned to 8, and that no other thread can change.
  Fault merge(uint64_t shard, Span reply);

  // Ends a round.
  Fault advance(const Context& context);

  bool isDone() const { return isDone_; }
  uint64_t shards() const { return isLocal_ ? 0 : shards_.size(); }
  // The values in the replies of this round so far, NaNs included.
  uint64_t count() const { return count_; }

  struct Results {
    Outcome outcome;
    // The values that took part, for each group. The groups are in the order of their keys.
    std::vector<double> counts;
    // The first quantile of every group, then the second, and so on.
    std::vector<double> quantiles;
    // The group keys, end to end.
    std::string keys;
  };

  // Call this once, when the search is done. It frees the memory of the groups.
  Results takeResults();

 private:
  struct Shard {
    uint64_t lastRound = 0;
    Signature signature;
  };

  const Quantiles quantiles_;
  const size_t budget_;
  // A local search reads chunks, which count as one shard.
  const bool isLocal_;
  std::vector<Shard> shards_;
  const std::unique_ptr<Answers> answers_;
  std::unique_ptr<AnyRounds> rounds_;
  // The body of this round's request, and the groups that it scans.
  Message body_;
  std::vector<uint32_t> scanned_;
  // The unit that every reply with a type must have, once the first has come.
  std::optional<TimeUnit> unit_;
  uint64_t count_ = 0;
  bool isDone_ = false;

  bool takesData() const override { return isLocal_ && !isDone_; }
  AnyPass* passFor(Type type) override;

  void prepareRequest();
  bool record(Shard& shard, const Signature& signature);
  void mergeUnkeyed(MessageReader& in, Shard& shard, AnyPass* pass);
  void mergeKeyed(MessageReader& in, Shard& shard, AnyPass* pass);
};

}  // namespace unboxed
