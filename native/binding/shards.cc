// Jobs that search chunks or shards, and jobs that answer for a shard. A call that can meet a fault returns a
// status, as `Result::status` does.
#include "binding/exports.h"
#include "binding/parts/cuts.h"
#include "binding/quantile_buffer.h"
#include "shards/coordinator.h"
#include "shards/responder.h"

namespace unboxed {
namespace {

// The state of a job of either sort. One of the two is null.
struct Ends {
  std::shared_ptr<Coordinator> coordinator;
  std::shared_ptr<Responder> responder;
};

const Ends& endsOf(const Job& job, const Arguments& in) {
  const Ends* ends = std::any_cast<Ends>(&job.state);
  in.require(ends != nullptr, "the job is neither a search nor an answer");
  return *ends;
}

const std::shared_ptr<Coordinator>& coordinatorOf(const Job& job, const Arguments& in) {
  in.require(endsOf(job, in).coordinator != nullptr, "the job is no search");
  return endsOf(job, in).coordinator;
}

// Returns the end that belongs to the job whose handle is the next argument.
Endpoint& nextEndpoint(Context& context, Arguments& in) {
  const Ends& ends = endsOf(*idleJob(context, in), in);
  if (ends.coordinator) return *ends.coordinator;
  return *ends.responder;
}

Result resultOf(Fault fault) {
  Result result;
  result.errorCode = int(fault);
  return result;
}

Result resultOf(Message words) {
  const auto owner = std::make_shared<Message>(std::move(words));
  return {{Type::kUint64, owner->data(), owner->size()}, owner};
}

// The result of a keyed search is a quantile buffer whose one answer is the number of groups. The counts, the
// quantiles and the group keys follow it.
Result resultOf(const Coordinator::Results& results, bool isKeyed) {
  double head[kOutcomeFields + 1];
  storeOutcome(results.outcome, head);
  head[kOutcomeFields] = double(results.counts.size());
  MessageWriter out;
  out.expect(std::size(head) + results.counts.size() + results.quantiles.size() +
             message::wordsFor(results.keys.size()));
  out.put(head, kOutcomeFields + isKeyed);
  if (isKeyed) out.put(results.counts.data(), results.counts.size());
  out.put(results.quantiles.data(), results.quantiles.size());
  out.put(results.keys.data(), results.keys.size());
  return resultOf(std::move(out).words());
}

Value status(const Arguments& in, Fault fault) { return number(in, resultOf(fault).status()); }

Span bytesOf(const Snapshot& message) { return {Type::kUint8, message.span().data, message.span().bytes()}; }

Value beginSearch(Context& context, Arguments& in) {
  // Each shard takes memory at once. lib/shards/shards.ts has the same limit.
  constexpr uint64_t kMostAskedShards = 1 << 20;
  Job& job = *idleJob(context, in);
  Quantiles wanted = QuantileBuffer::read(in, in.flag()).quantiles;
  const bool isKeyed = in.flag();
  const uint64_t memory = in.count(), shards = in.below(kMostAskedShards + 1), searchId = in.count();
  job.state =
      Ends{std::make_shared<Coordinator>(std::move(wanted), isKeyed, memory, shards, searchId), nullptr};
  return {};
}

Value prepareAnswer(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  job.task = [&job, request = takeInput(job, Job::kValues, in)](const Context&) {
    const auto responder = std::make_shared<Responder>(bytesOf(*request));
    job.state = Ends{nullptr, responder};
    return resultOf(responder->fault());
  };
  return {};
}

Value isKeyed(Context& context, Arguments& in) { return number(in, nextEndpoint(context, in).isKeyed()); }

Value bytesOfGroups(Context& context, Arguments& in) {
  return number(in, nextEndpoint(context, in).bytesOfGroups());
}

Value scan(Context& context, Arguments& in) {
  Endpoint& endpoint = nextEndpoint(context, in);
  return status(in, endpoint.read(context, in.streamedColumn()));
}

Value nameGroups(Context& context, Arguments& in) {
  Endpoint& endpoint = nextEndpoint(context, in);
  const size_t firstId = in.below(kMaxLength);
  const Span given = in.input(Type::kUint8);
  // The keys are parsed from a copy, since another thread may write to the array.
  return status(in, endpoint.nameGroups(firstId, std::string(given.as<char>(), given.size)));
}

Value scanGroups(Context& context, Arguments& in) {
  Endpoint& endpoint = nextEndpoint(context, in);
  const Column values = in.column();
  const Span ids = parts::checkIds(in, in.typedInput(), values.size());
  return status(in, endpoint.readGroups(context, values, ids, in.flag()));
}

Value continueScan(Context& context, Arguments& in) {
  return number(in, nextEndpoint(context, in).continueReading());
}

Value request(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const Coordinator& coordinator = *coordinatorOf(job, in);
  job.result = resultOf(coordinator.request(in.below(coordinator.shards())));
  return number(in, job.result.status());
}

Value count(Context& context, Arguments& in) {
  return number(in, coordinatorOf(*idleJob(context, in), in)->count());
}

Value prepareMerge(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const std::shared_ptr<Coordinator> coordinator = coordinatorOf(job, in);
  const uint64_t shard = in.below(coordinator->shards());
  job.task = [=, reply = takeInput(job, Job::kValues, in)](const Context&) {
    return resultOf(coordinator->merge(shard, bytesOf(*reply)));
  };
  return {};
}

Value prepareAdvance(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  job.task = [coordinator = coordinatorOf(job, in)](const Context& own) {
    const Fault fault = coordinator->advance(own);
    if (fault != Fault::kNone || !coordinator->isDone()) return resultOf(fault);
    return resultOf(coordinator->takeResults(), coordinator->isKeyed());
  };
  return {};
}

Value prepareReply(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const std::shared_ptr<Responder> responder = endsOf(job, in).responder;
  in.require(responder != nullptr, "the job has no request");
  const TimeUnit unit = TimeUnit(in.below(kTimeUnitCount));
  job.task = [=](const Context&) {
    Message reply = responder->reply(unit);
    return reply.empty() ? resultOf(responder->fault()) : resultOf(std::move(reply));
  };
  return {};
}

}  // namespace

void defineShards(Exports& exports) {
  exports.define<beginSearch>("beginSearchJob");
  exports.define<prepareAnswer>("prepareAnswerJob");
  exports.define<isKeyed>("isKeyedJob");
  exports.define<bytesOfGroups>("bytesOfGroupsInJob");
  exports.define<scan, 2>("scanForJob");
  exports.define<nameGroups>("nameGroupsForJob");
  exports.define<scanGroups, 2>("scanGroupsForJob");
  exports.define<continueScan>("continueScanForJob");
  exports.define<request>("requestOfJob");
  exports.define<count>("countOfJob");
  exports.define<prepareMerge>("prepareMergeJob");
  exports.define<prepareAdvance>("prepareAdvanceJob");
  exports.define<prepareReply>("prepareReplyJob");
}

}  // namespace unboxed
