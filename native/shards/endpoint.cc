#include "shards/endpoint.h"

#include <algorithm>
#include <utility>

#include "shards/pass.h"

namespace unboxed {

bool Endpoint::require(bool condition, Fault otherwise) {
  if (!condition && fault_ == Fault::kNone) fault_ = otherwise;
  return fault_ == Fault::kNone;
}

bool Endpoint::mayRead(bool isKeyed) {
  return require(takesData() && isKeyed == header_.isKeyed, Fault::kStale);
}

void Endpoint::finishBacklog() {
  isBacklogDue_ = backlog_.slices() > 0;
  while (continueReading()) continue;
}

// Returns the work that this took.
size_t Endpoint::readGroup(const Context& context, size_t group, const Column& values) {
  const auto [present, checksum, work] = pass_->read(context, group, values);
  // The hash of the group key makes the checksum change when a value moves to another group.
  const uint64_t hash = isKeyed() ? request_.groupKeys->hash(group) : 0;
  signature_.count += present;
  signature_.checksum += checksum * (hash | 1) + present * hash;
  return work;
}

Fault Endpoint::read(const Context& context, const Column& values) {
  if (mayRead(false) && (pass_ = passFor(values.type()))) readGroup(context, 0, values);
  return fault_;
}

Fault Endpoint::nameGroups(size_t firstId, std::string_view keys) {
  finishBacklog();
  if (!mayRead(true) || !require(firstId <= groupOfId_.size(), Fault::kDamaged)) return fault_;
  GroupKeys& table = *request_.groupKeys;
  groupOfId_.resize(firstId);
  for (size_t length; !keys.empty(); keys.remove_prefix(length)) {
    if (!require((length = measureGroupKey(keys)) > 0, Fault::kDamaged)) break;
    const uint32_t group = table.add(keys.substr(0, length));
    groupOfId_.push_back(group);
    isMet_.resize(table.size());
    if (!isMet_[group]) signature_.keysChecksum += table.hash(group);
    isMet_[group] = true;
  }
  return fault_;
}

Fault Endpoint::readGroups(const Context& context, const Column& values, Span ids, bool endsChunk) {
  if (isBacklogDue_) finishBacklog();
  if (!mayRead(true) || !requireSoundKeys() || !require(!groupOfId_.empty(), Fault::kDamaged)) return fault_;
  if (!(pass_ = passFor(values.type()))) return fault_;
  simd_ = context.simd;
  backlog_.add({simd_}, values.omittingNans(false), {ids, groupOfId_.size()});
  const uint64_t mostValues = request_.groupKeys->memory() / kBacklogDivisor / sizeof(int64_t);
  isBacklogDue_ = endsChunk || backlog_.slices() == kMostBacklogSlices ||
                  backlog_.size() >= std::min(uint64_t{kWantedRun} * groupOfId_.size(), mostValues);
  return fault_;
}

bool Endpoint::continueReading() {
  if (!isBacklogDue_ || fault_ != Fault::kNone) return false;
  for (size_t work = 0; work < kWorkPerStep; work += backlog_.slices()) {
    if (const size_t tidying = pass_->tidy(); tidying > 0) {
      work += tidying;
    } else if (nextId_ == groupOfId_.size()) {
      backlog_.clear(), nextId_ = 0;
      return isBacklogDue_ = false;
    } else {
      const size_t id = nextId_++;
      if (const Column* values = backlog_.valuesOf(id)) work += readGroup({simd_}, groupOfId_[id], *values);
    }
  }
  return true;
}

Signature Endpoint::finishReading() {
  finishBacklog();
  if (isKeyed()) requireSoundKeys();
  if (pass_ != nullptr) std::exchange(pass_, nullptr)->finishReading();
  groupOfId_.clear(), isMet_.clear();
  return std::exchange(signature_, {});
}

}  // namespace unboxed
