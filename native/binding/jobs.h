// Work that outlasts a call. JavaScript opens a job, fills its inputs, prepares a task, runs that, reads the
// result and closes the job. It names the job by an integer, its handle.
//
// A task sees only memory of the job's own, because JavaScript could detach or free any other memory while it
// runs. Only the task takes long, since inputs and results move a slice at a time.
#pragma once

#include <any>
#include <array>
#include <atomic>
#include <functional>
#include <map>
#include <memory>

#include "binding/arguments.h"
#include "columns/snapshot.h"

namespace unboxed {

struct Result {
  Span data = {Type::kUint8, nullptr, 0};
  // The owner keeps the memory of `data` alive.
  std::shared_ptr<void> owner = nullptr;
  // If the error code is not 0, the task refused its input. The file that prepared the task says what the
  // code means.
  int errorCode = 0;

  // JavaScript is told the size of the data in bytes, or else the error code, negated.
  double status() const { return errorCode == 0 ? double(data.bytes()) : -double(errorCode); }
};

struct Job {
  enum Slot { kValues, kMask, kWeights, kSlotCount };

  std::array<std::shared_ptr<Snapshot>, kSlotCount> inputs;
  // A job that has several tasks keeps here whatever they share.
  std::any state;
  std::function<Result(const Context&)> task;
  Result result;

  // While a job is busy, another thread may be using all the fields above.
  bool isBusy = false;
  std::atomic<bool> isClosed{false};

  // Frees the last result, then runs the task if there is one, then frees the inputs that it took.
  double run(Context context);
};

// The state of one JavaScript thread. Each host passes it to the functions of the binding as their context.
struct Instance : Context {
  std::map<uint64_t, std::shared_ptr<Job>> jobs = {};
  uint64_t lastHandle = 0;
};

// Returns the job whose handle is the next argument. It must be open, and not busy.
const std::shared_ptr<Job>& idleJob(Context& context, Arguments& in);

// Takes an input away from a job, for its task. The input must be complete.
std::shared_ptr<Snapshot> takeInput(Job& job, Job::Slot slot, const Arguments& in);

}  // namespace unboxed
