// What the WebAssembly module exports.
#include <new>

#include "binding/exports.h"
#include "binding/jobs.h"

namespace unboxed {
namespace {

[[clang::no_destroy]] Instance instance = {{&kWasm}};

[[noreturn]] void outOfMemory() { imported::throwRangeError(kOutOfMemory); }

}  // namespace

// Tells JavaScript the name of each entry.
__attribute__((export_name("describe"))) void describe() {
  Exports exports({});
  defineSubjects(exports);
}

__attribute__((export_name("hasJobs"))) bool hasJobs() { return instance.hasJobs(); }

// Calls `entry` with the first `count` values, and returns the position of its result.
__attribute__((export_name("enter"))) int32_t enter(Module::Entry entry, size_t count) {
  std::set_new_handler(outOfMemory);
  const Call call(count);
  closeStreams();
  const Value result = entry(instance, call);
  call.writeBack();
  return result.position;
}

}  // namespace unboxed

// The standard library calls this where it would have thrown, which for us is on a container that is too
// long. Its own version prints, and so would need an operating system.
void std::__libcpp_verbose_abort(const char*, ...) noexcept { unboxed::outOfMemory(); }
