#include "shards/coordinator.h"

#include <algorithm>
#include <utility>

#include "columns/tuning.h"
#include "shards/rounds.h"

namespace unboxed {
namespace {

// Returns what is left of `memory` for groups, samples, kept keys and counts, beside a scanner's buffers.
size_t budgetOf(uint64_t memory) {
  constexpr uint64_t kBuffers =
      3 * ((kMostPendingBlocks + 1) * kBlock<int64_t> + kOutputSlack) * sizeof(int64_t);
  return size_t(
      std::clamp<uint64_t>(memory - std::min(memory / 2, kBuffers), kLeastStreamBudget, kMostSearchBytes));
}

}  // namespace

Coordinator::Coordinator(Quantiles quantiles, bool isKeyed, uint64_t memory, uint64_t shards,
                         uint64_t searchId)
    : quantiles_(std::move(quantiles)),
      budget_(budgetOf(memory)),
      isLocal_(shards == 0),
      shards_(size_t(std::max<uint64_t>(shards, 1))),
      answers_(std::make_unique<Answers>()) {
  header_ = {isKeyed, searchId, 1, 0, {}};
  request_.shards = shards_.size();
  request_.sampleBytes = (budget_ - budget_ / 64) / shards_.size();
  if (isKeyed) {
    request_.groupKeys.emplace(std::clamp<uint64_t>(memory, kLeastStreamBudget, kMostSearchBytes),
                               kBytesPerGroup + uint64_t{quantiles_.ps.size()} * sizeof(double));
  }
  prepareRequest();
}

Coordinator::~Coordinator() = default;

AnyPass* Coordinator::passFor(Type type) {
  if (!header_.type) {
    rounds_ = makeForType<AnyRounds, Rounds>(type, quantiles_, request_, *answers_);
    header_.type = type;
  }
  return require(header_.type == type, Fault::kOtherType) ? &rounds_->pass() : nullptr;
}

void Coordinator::prepareRequest() {
  if (isLocal_) return;
  MessageWriter out;
  request_.write(out);
  body_ = std::move(out).words();
  scanned_.clear();
  for (size_t group = 0; group < request_.plans.size(); group++) {
    if (request_.scans(group)) scanned_.push_back(uint32_t(group));
  }
}

Message Coordinator::request(uint64_t shard) const {
  // The requests of the first round are the same whether or not some reply has already named the type.
  MessageWriter out(header_, Header::kRequest, shard, header_.round > 1);
  out.expect(body_.size());
  out.put(body_.data(), body_.size());
  return std::move(out).finish();
}

bool Coordinator::record(Shard& shard, const Signature& signature) {
  const Signature& first = header_.round == 1 ? signature : shard.signature;
  require(signature.keysChecksum == first.keysChecksum, Fault::kOtherKeys);
  require(signature.count == first.count && signature.checksum == first.checksum, Fault::kChanged);
  shard = {header_.round, signature};
  count_ += signature.count;
  return require(count_ <= kMostValues, Fault::kTooMany);
}

Fault Coordinator::merge(uint64_t index, Span reply) {
  Shard& shard = shards_[size_t(index)];
  MessageReader in(reply, Header::kReply);
  const Header& header = in.header;
  in.require(header.searchId == header_.searchId && header.isKeyed == isKeyed() &&
                 header.round == header_.round && header.shard == index && shard.lastRound < header.round &&
                 !isLocal_ && !isDone_,
             Fault::kStale);
  if (!require(in.isSound(), in.fault())) return fault_;
  // A shard that has no values has no type.
  AnyPass* pass = header.type ? passFor(*header.type) : nullptr;
  if (pass != nullptr && !unit_) unit_ = header.unit;
  if (!require(pass == nullptr || unit_ == header.unit, Fault::kOtherUnit)) return fault_;
  isKeyed() ? mergeKeyed(in, shard, pass) : mergeUnkeyed(in, shard, pass);
  in.finish();
  require(in.isSound(), in.fault());
  if (isKeyed()) requireSoundKeys();
  return fault_;
}

void Coordinator::mergeUnkeyed(MessageReader& in, Shard& shard, AnyPass* pass) {
  if (pass == nullptr) return void(record(shard, {}));
  const Totals totals = takeTotals(in);
  const Signature signature = {countOf(totals), in.take()};
  if (in.isSound() && record(shard, signature)) pass->merge(in, 0, totals);
}

void Coordinator::mergeKeyed(MessageReader& in, Shard& shard, AnyPass* pass) {
  const Signature signature = {in.take(kMostValues), in.take(), in.take()};
  const uint64_t entries = in.take();
  // An entry has at least a word that names its group, and two counts.
  if (!in.holds(entries, 3 * message::kWord) || !record(shard, signature)) return;

  // The entries ascend, so that none can repeat.
  std::string_view lastKey;
  uint64_t leastIndex = 0, uncounted = signature.count;
  const auto takeGroup = [&]() -> size_t {
    if (request_.isForSample()) {
      const std::string_view key = takeGroupKey(in);
      in.require(key > lastKey);
      return in.isSound() ? request_.groupKeys->add(lastKey = key) : 0;
    }
    const uint64_t index = in.take(scanned_.size() - 1);
    in.require(index >= std::exchange(leastIndex, index + 1));
    return scanned_[size_t(index)];
  };
  for (uint64_t i = 0; i < entries && in.isSound(); i++) {
    const size_t group = takeGroup();
    const Totals totals = takeTotals(in);
    if (countOf(totals) == 0) continue;
    in.require(pass != nullptr && countOf(totals) <= uncounted);
    uncounted -= countOf(totals);
    if (in.isSound()) pass->merge(in, group, totals);
  }
  in.require(uncounted == 0 || !request_.isForSample());
}

Fault Coordinator::advance(const Context& context) {
  if (!require(!isDone_, Fault::kStale)) return fault_;
  if (isLocal_) record(shards_[0], finishReading());
  for (const Shard& shard : shards_) require(shard.lastRound == header_.round, Fault::kStale);
  if (fault_ != Fault::kNone) return fault_;

  if (header_.round == 1) {
    const size_t groups = isKeyed() ? request_.groupKeys->size() : 1;
    answers_->counts.resize(groups);
    answers_->quantiles.resize(groups * quantiles_.ps.size(), NAN);
  }
  // The groups take their memory from the budget, but always leave an eighth of it for the searches.
  const size_t budget = budget_ - size_t(std::min<uint64_t>(bytesOfGroups(), budget_ / 8 * 7));
  isDone_ = !rounds_ || !rounds_->advance(context, budget);
  if (isDone_) return fault_;
  header_.round++, count_ = 0;
  prepareRequest();
  return fault_;
}

Coordinator::Results Coordinator::takeResults() {
  Answers answers = std::move(*answers_);
  rounds_.reset();
  if (!isKeyed()) return {answers.outcome, std::move(answers.counts), std::move(answers.quantiles), {}};

  const size_t groups = answers.counts.size(), ps = quantiles_.ps.size();
  Results results = {answers.outcome, {}, std::vector<double>(groups * ps), {}};
  for (const auto& [key, group] : request_.groupKeys->inOrder()) {
    for (size_t i = 0; i < ps; i++)
      results.quantiles[i * groups + results.counts.size()] = answers.quantiles[group * ps + i];
    results.counts.push_back(answers.counts[group]);
    results.keys += key;
  }
  request_.groupKeys->clear();
  return results;
}

}  // namespace unboxed
