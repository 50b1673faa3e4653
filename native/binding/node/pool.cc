// Runs the task of a job on Node's thread pool.
#include "binding/jobs.h"
#include "binding/node/addon.h"

namespace unboxed {
namespace {

// A worker does not own its job, so closing a job that still waits for the pool frees its memory at once.
class Worker : public Napi::AsyncWorker {
 public:
  Worker(Napi::Function done, const Context& context, std::weak_ptr<Job> job)
      : Napi::AsyncWorker(done, "unboxed-vector"), context_(context), job_(std::move(job)) {}

 private:
  void Execute() override {
    try {
      if (const auto job = job_.lock()) status_ = job->run(context_);
    } catch (const std::bad_alloc&) {
      isOutOfMemory_ = true;
    }
  }

  void OnOK() override {
    // A task that failed may have left its job half done, so the job stays busy, and can only be closed.
    if (const auto job = job_.lock()) job->isBusy = isOutOfMemory_;
    const Value error =
        isOutOfMemory_ ? Napi::RangeError::New(Env(), kOutOfMemory).Value() : Env().Undefined();
    Callback().Call({error, Napi::Number::New(Env(), status_)});
  }

  const Context context_;
  const std::weak_ptr<Job> job_;
  double status_ = 0;
  bool isOutOfMemory_ = false;
};

Value start(Context& context, Arguments& in) {
  const std::shared_ptr<Job> job = idleJob(context, in);
  const Value done = in.next();
  if (!done.IsFunction()) in.call().throwTypeError("expected a function");
  // The job is marked busy first, since making a worker runs async hooks, which may call the core.
  job->isBusy = true;
  auto worker = std::make_unique<Worker>(done.As<Napi::Function>(), context, job);
  worker->Queue();
  // A queued worker deletes itself when it is done.
  static_cast<void>(worker.release());
  return {};
}

}  // namespace

void definePool(Exports& exports) { exports.define<start>("startJob"); }

}  // namespace unboxed
