// Jobs that search chunks or shards, and jobs that answer for a shard. A call that returns a number returns
// what `Result::status` does.
#include "binding/exports.h"
#include "binding/quantile_buffer.h"
#include "shards/orders.h"

namespace unboxed {
namespace {

Result failure(Fault fault) {
  Result result;
  result.fault = fault;
  return result;
}

Result resultOf(Message words) {
  const auto owner = std::make_shared<Message>(std::move(words));
  return {{Type::kUint64, owner->data(), owner->size()}, owner};
}

Span bytesOf(const Snapshot& message) { return {Type::kUint8, message.span().data, message.span().bytes()}; }

// A task points to the coordinator or responder of its job, which is therefore never replaced.
Job& freshJob(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  in.require(!job.coordinator && !job.responder, "the job has already begun");
  return job;
}

Coordinator* coordinatorOf(Job& job, const Arguments& in) {
  in.require(job.coordinator != nullptr, "the job is no search");
  return job.coordinator.get();
}

Value beginSearch(Context& context, Arguments& in) {
  // Each takes memory at once. lib/shards/shards.ts has the same limit.
  constexpr uint64_t kMostAsked = 1 << 20;
  Job& job = freshJob(context, in);
  Quantiles wanted = QuantileBuffer::read(in, in.flag()).quantiles;
  const uint64_t memory = in.count(), shards = in.below(kMostAsked + 1), call = in.count();
  job.coordinator = std::make_unique<Coordinator>(std::move(wanted), memory, shards, call);
  return {};
}

Value beginAnswer(Context& context, Arguments& in) {
  Job& job = freshJob(context, in);
  job.responder = std::make_unique<Responder>(bytesOf(*takeInput(job, Job::kValues, in)));
  return number(in, failure(job.responder->fault()).status());
}

Value scan(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const Column chunk = in.streamedColumn();
  const Fault fault =
      job.responder ? job.responder->read(context, chunk) : coordinatorOf(job, in)->read(context, chunk);
  return number(in, failure(fault).status());
}

Value request(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const Coordinator* coordinator = coordinatorOf(job, in);
  job.result = resultOf(coordinator->request(in.below(coordinator->shards())));
  return number(in, job.result.status());
}

Value count(Context& context, Arguments& in) {
  return number(in, coordinatorOf(*idleJob(context, in), in)->count());
}

Value prepareMerge(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  Coordinator* coordinator = coordinatorOf(job, in);
  const uint64_t shard = in.below(coordinator->shards());
  job.task = [=, reply = takeInput(job, Job::kValues, in)](const Context&) {
    return failure(coordinator->merge(shard, bytesOf(*reply)));
  };
  return {};
}

Value prepareAdvance(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  job.task = [coordinator = coordinatorOf(job, in)](const Context& own) {
    const Fault fault = coordinator->advance(own);
    if (fault != Fault::kNone || !coordinator->isDone()) return failure(fault);
    return quantileResult(coordinator->quantileCount(), [&](double* out) { return coordinator->store(out); });
  };
  return {};
}

Value prepareReply(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  in.require(job.responder != nullptr, "the job has no request");
  job.task = [responder = job.responder.get()](const Context&) {
    return responder->fault() == Fault::kNone ? resultOf(responder->reply()) : failure(responder->fault());
  };
  return {};
}

}  // namespace

void defineShards(Exports& exports) {
  exports.define<beginSearch>("beginSearchJob");
  exports.define<beginAnswer>("beginAnswerJob");
  exports.define<scan, 2>("scanForJob");
  exports.define<request>("requestOfJob");
  exports.define<count>("countOfJob");
  exports.define<prepareMerge>("prepareMergeJob");
  exports.define<prepareAdvance>("prepareAdvanceJob");
  exports.define<prepareReply>("prepareReplyJob");
}

}  // namespace unboxed
