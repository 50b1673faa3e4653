#include "binding/node/addon.h"

#include "binding/jobs.h"

namespace unboxed {
namespace {

// Runs once per JavaScript thread, so each worker has a context of its own. Node frees it with the thread.
Napi::Object initialize(Napi::Env env, Napi::Object object) {
  Instance* context = new Instance{{&kScalar}};
  env.SetInstanceData(context);
  Exports exports({object, context});
  defineSubjects(exports);
  definePool(exports);
  defineRuntime(exports);
  return object;
}

}  // namespace

NODE_API_MODULE(unboxed_vector, initialize)

}  // namespace unboxed
