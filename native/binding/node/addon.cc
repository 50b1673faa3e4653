#include "binding/node/addon.h"

#include "binding/jobs.h"

namespace unboxed {
namespace {

// Node calls this once for each JavaScript thread, so each worker has a context of its own, which is freed
// with it.
Napi::Object initialize(Napi::Env env, Napi::Object object) {
  Instance* context = new Instance{{&kScalar}};
  env.SetInstanceData(context);
  Exports exports({object, context});
  defineCommonExports(exports);
  definePool(exports);
  defineRuntime(exports);
  return object;
}

}  // namespace

NODE_API_MODULE(unboxed_vector, initialize)

}  // namespace unboxed
