#include "shards/endpoint.h"

#include <utility>

#include "shards/pass.h"

namespace unboxed {

bool Endpoint::require(bool condition, Fault otherwise) {
  if (!condition && fault_ == Fault::kNone) fault_ = otherwise;
  return fault_ == Fault::kNone;
}

bool Endpoint::beginReading(bool isKeyed) {
  while (continueReading()) continue;
  return require(takesData() && isKeyed == header_.isKeyed, Fault::kStale);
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
  if (beginReading(false) && (pass_ = passFor(values.type()))) readGroup(context, 0, values);
  return fault_;
}

Fault Endpoint::nameGroups(size_t firstId, std::string_view keys) {
  if (!beginReading(true) || !require(firstId <= groupOfId_.size(), Fault::kDamaged)) return fault_;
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

Fault Endpoint::readGroups(const Context& context, const Column& values, Span ids) {
  if (!beginReading(true) || !requireSoundKeys() || !require(!groupOfId_.empty(), Fault::kDamaged))
    return fault_;
  if (!(pass_ = passFor(values.type()))) return fault_;
  backlog_.emplace(Context{context.simd}, values, parts::Groups{ids, groupOfId_.size()});
  return fault_;
}

bool Endpoint::continueReading() {
  if (!backlog_ || fault_ != Fault::kNone) return false;
  const Column values = backlog_->scattered.column();
  const uint32_t* offsets = backlog_->scattered.segments().offsets.as<uint32_t>();
  for (size_t work = 0; work < kWorkPerStep;) {
    if (const size_t tidying = pass_->tidy(); tidying > 0) {
      work += tidying;
      continue;
    }
    size_t& id = backlog_->nextId;
    while (id < groupOfId_.size() && offsets[id] == offsets[id + 1]) id++;
    if (id == groupOfId_.size()) return backlog_.reset(), false;
    work += readGroup(backlog_->context, groupOfId_[id],
                      values.slice(offsets[id], offsets[id + 1] - offsets[id]));
    id++;
  }
  return true;
}

Signature Endpoint::finishReading() {
  while (continueReading()) continue;
  if (isKeyed()) requireSoundKeys();
  if (pass_ != nullptr) std::exchange(pass_, nullptr)->finishReading();
  groupOfId_.clear(), isMet_.clear();
  return std::exchange(signature_, {});
}

}  // namespace unboxed
