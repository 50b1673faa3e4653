// Work that outlasts a call. JavaScript opens a job, fills its inputs, prepares a task, runs that, reads the
// result and closes the job. It knows the job by an integer.
//
// A task sees only memory of the job's own, because JavaScript could detach or free any other meanwhile. No
// other step need be long: inputs and results move a slice at a time.
#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <memory>

#include "binding/arguments.h"
#include "columns/snapshot.h"
#include "shards/shards.h"

namespace unboxed {

struct Result {
  Span data = {Type::kUint8, nullptr, 0};
  // Keeps that memory alive.
  std::shared_ptr<void> owner = nullptr;
  Fault fault = Fault::kNone;

  // What JavaScript is told: the size in bytes, or the fault, negated.
  double status() const { return fault == Fault::kNone ? double(data.bytes()) : -double(fault); }
};

struct Job {
  enum Slot { kValues, kMask, kWeights, kSlotCount };

  std::array<std::shared_ptr<Snapshot>, kSlotCount> inputs;
  // For the jobs that search chunks or shards, and those that answer for a shard.
  std::unique_ptr<Coordinator> coordinator;
  std::unique_ptr<Responder> responder;
  std::function<Result(const Context&)> task;
  Result result;

  // While this is set another thread may use all of the above.
  bool isBusy = false;
  std::atomic<bool> isClosed{false};

  // Frees the last result, then runs the task if there is one, then frees the inputs that it took.
  double run(Context context);
};

// The state of one JavaScript thread. Each host gives its bindings one of these as their context.
struct Instance : Context {
  std::map<uint64_t, std::shared_ptr<Job>> jobs = {};
  uint64_t lastHandle = 0;
};

// The job whose handle is the next argument. It must be open, and not busy.
const std::shared_ptr<Job>& idleJob(Context& context, Arguments& in);

// Takes an input away from a job, for its task. The input must be complete.
std::shared_ptr<Snapshot> takeInput(Job& job, Job::Slot slot, const Arguments& in);

}  // namespace unboxed
