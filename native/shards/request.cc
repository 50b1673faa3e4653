#include "shards/request.h"

#include <algorithm>

namespace unboxed {
namespace {

constexpr uint64_t kMostShards = UINT32_MAX;
constexpr size_t kBracketBytes = 5 * message::kWord;

void writePlan(MessageWriter& out, const Plan<int64_t>& plan) {
  out.put(plan.size());
  for (const Bracket<int64_t>& bracket : plan) {
    for (uint64_t word :
         {uint64_t(bracket.bounds.low), uint64_t(bracket.bounds.high), uint64_t{bracket.capacity},
          uint64_t(bracket.digitBits), uint64_t{bracket.joinsPrevious}})
      out.put(word);
  }
}

// Adds to `bytes` the memory that the plan asks for.
Plan<int64_t> readPlan(MessageReader& in, uint64_t& bytes) {
  Plan<int64_t> plan;
  const uint64_t count = in.take(kMostPlanBrackets);
  in.require(count > 0 && in.header.type);
  if (!in.holds(count, kBracketBytes)) return plan;

  const bool isWide = widthOf(*in.header.type) == 8;
  const Bounds<int64_t> keys =
      isWide ? Bounds<int64_t>{} : Bounds<int64_t>{kLeast<int32_t>, kGreatest<int32_t>};
  size_t ranges = 0;
  plan.reserve(size_t(count));
  for (uint64_t i = 0; i < count; i++) {
    const Bracket<int64_t> bracket = {{int64_t(in.take()), int64_t(in.take())},
                                      size_t(in.take(kMostSearchBytes)),
                                      int(in.take(kMostDigitBits)),
                                      in.take(i > 0) != 0};
    const auto [low, high] = bracket.bounds;
    in.require(low >= keys.low && low <= high && high <= keys.high &&
               (i == 0 || low > plan.back().bounds.high));
    in.require(bracket.capacity == 0 || bracket.digitBits == 0);
    if (!in.isSound()) break;
    bytes += uint64_t{bracket.capacity} * (isWide ? 8 : 4) + bracket.digits() * message::kWord;
    ranges += !bracket.joinsPrevious;
    plan.push_back(bracket);
  }
  in.require(bytes <= kMostSearchBytes && ranges <= kMostRanges);
  return plan;
}

}  // namespace

void Request::write(MessageWriter& out) const {
  if (groupKeys) out.put(groupKeys->memory());
  if (isForSample()) return out.put(shards), out.put(sampleBytes);
  if (!groupKeys) return writePlan(out, plans[0]);

  out.put(
      uint64_t(std::count_if(plans.begin(), plans.end(), [](const auto& plan) { return !plan.empty(); })));
  for (size_t group = 0; group < plans.size(); group++) {
    if (scans(group)) putGroupKey(out, groupKeys->key(group)), writePlan(out, plans[group]);
  }
}

void Request::read(MessageReader& in) {
  if (in.header.isKeyed) groupKeys.emplace(in.take(kMostSearchBytes), kBytesPerGroup);
  if (in.header.round <= 1) {
    shards = in.take(kMostShards), sampleBytes = size_t(in.take(kMostSearchBytes));
    return in.require(in.header.round == 1 && in.header.shard < shards);
  }
  uint64_t bytes = 0;
  if (!groupKeys) return plans.push_back(readPlan(in, bytes));

  // A group takes at least two words for its key, and a plan of one bracket.
  const uint64_t count = in.take();
  in.holds(count, 3 * message::kWord + kBracketBytes);
  for (uint64_t group = 0; group < count && in.isSound(); group++) {
    const std::string_view key = takeGroupKey(in);
    in.require(in.isSound() && groupKeys->add(key) == group && groupKeys->fault() == Fault::kNone);
    plans.push_back(readPlan(in, bytes));
  }
}

}  // namespace unboxed
