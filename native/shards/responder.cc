#include "shards/responder.h"

#include <utility>

#include "shards/pass.h"

namespace unboxed {

Responder::Responder(Span request) {
  MessageReader in(request, Header::kRequest);
  header_ = in.header;
  request_.read(in);
  fault_ = in.finish();
}

Responder::~Responder() = default;

AnyPass* Responder::passFor(Type type) {
  if (!require(header_.type.value_or(type) == type, Fault::kOtherType)) return nullptr;
  header_.type = type;
  // Each shard has a seed of its own, or shards that are alike would draw samples that are alike.
  if (!ownPass_) ownPass_ = makeForType<AnyPass, Pass>(type, request_, uint64_t{1}, header_.shard);
  return ownPass_.get();
}

Message Responder::reply(TimeUnit unit) {
  if (!require(!std::exchange(hasReplied_, true), Fault::kStale)) return {};
  const Signature signature = finishReading();
  if (fault_ != Fault::kNone) return {};

  if (ownPass_) header_.unit = unit;
  MessageWriter out(header_, Header::kReply, header_.shard, ownPass_ != nullptr);
  if (isKeyed()) {
    writeKeyed(out, signature);
    request_.groupKeys->clear();
  } else if (ownPass_) {
    putTotals(out, ownPass_->totals(0));
    out.put(signature.checksum);
    ownPass_->write(out, 0);
  }
  ownPass_.reset();
  request_.plans.clear();
  return std::move(out).finish();
}

void Responder::writeKeyed(MessageWriter& out, const Signature& signature) {
  const auto totalsOf = [&](size_t group) { return ownPass_ ? ownPass_->totals(group) : Totals{}; };
  const auto writeGroup = [&](size_t group) {
    const Totals totals = totalsOf(group);
    putTotals(out, totals);
    if (countOf(totals) > 0) ownPass_->write(out, group);
  };
  for (uint64_t word : {signature.count, signature.checksum, signature.keysChecksum}) out.put(word);

  if (request_.isForSample()) {
    out.put(request_.groupKeys->size());
    for (const auto& [key, group] : request_.groupKeys->inOrder()) putGroupKey(out, key), writeGroup(group);
    return;
  }
  std::vector<size_t> found;
  for (size_t group = 0; group < request_.plans.size(); group++) {
    if (countOf(totalsOf(group)) > 0) found.push_back(group);
  }
  out.put(found.size());
  for (size_t group : found) out.put(group), writeGroup(group);
}

}  // namespace unboxed
