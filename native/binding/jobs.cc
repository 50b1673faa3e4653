#include "binding/jobs.h"

#include <utility>

#include "binding/exports.h"

namespace unboxed {
namespace {

Instance& instanceOf(Context& context) { return static_cast<Instance&>(context); }

Value open(Context& context, Arguments& in) {
  Instance& instance = instanceOf(context);
  instance.jobs.emplace(++instance.lastHandle, std::make_shared<Job>());
  return number(in, instance.lastHandle);
}

// A running task keeps its job alive until it sees `isClosed`. A job whose task is only queued is freed at
// once.
Value close(Context& context, Arguments& in) {
  if (const auto entry = instanceOf(context).jobs.extract(in.count())) entry.mapped()->isClosed = true;
  return {};
}

Value reserve(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  std::shared_ptr<Snapshot>& input = job.inputs[in.below(Job::kSlotCount)];
  const Type type = Type(in.below(kTypeCount));
  input = std::make_shared<Snapshot>(type, in.below(uint64_t{kMaxLength} + 1));
  return {};
}

Value prepareTouch(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const std::shared_ptr<Snapshot> input = job.inputs[in.below(Job::kSlotCount)];
  in.require(input != nullptr, "the input has not been reserved");
  job.task = [=](const Context& own) {
    input->touch(own);
    return Result{};
  };
  return {};
}

Value append(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  Snapshot* input = job.inputs[in.below(Job::kSlotCount)].get();
  const Column slice = in.column();
  in.require(input && slice.type() == input->span().type && slice.size() <= input->missing(),
             "the input has no room for this slice");
  input->append(slice);
  return {};
}

Value run(Context& context, Arguments& in) { return number(in, idleJob(context, in)->run(context)); }

Value read(Context& context, Arguments& in) {
  const Span result = idleJob(context, in)->result.data;
  const size_t start = in.below(uint64_t{result.bytes()} + 1);
  const Span out = in.span(Type::kUint8);
  in.require(out.size <= result.bytes() - start, "the result is too short");
  if (out.size > 0) std::memcpy(out.data, result.as<char>() + start, out.size);
  return {};
}

}  // namespace

double Job::run(Context context) {
  context.cancelled = &isClosed;
  result = {};
  if (task && !isClosed) result = std::exchange(task, nullptr)(context);
  return result.status();
}

const std::shared_ptr<Job>& idleJob(Context& context, Arguments& in) {
  const auto& jobs = instanceOf(context).jobs;
  const auto entry = jobs.find(in.count());
  in.require(entry != jobs.end() && !entry->second->isBusy, "the job is closed or busy");
  return entry->second;
}

std::shared_ptr<Snapshot> takeInput(Job& job, Job::Slot slot, const Arguments& in) {
  in.require(job.inputs[slot] && job.inputs[slot]->missing() == 0, "an input of the job is incomplete");
  return std::move(job.inputs[slot]);
}

void defineJobs(Exports& exports) {
  exports.define<open>("openJob");
  exports.define<close>("closeJob");
  exports.define<reserve>("reserveForJob");
  exports.define<prepareTouch>("prepareTouchJob");
  exports.define<append, 3>("appendToJob");
  exports.define<run>("runJob");
  exports.define<read>("readJob");
}

}  // namespace unboxed
