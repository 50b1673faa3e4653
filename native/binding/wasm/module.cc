// What the WebAssembly module exports.
#include <cstdlib>
#include <new>
#include <utility>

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
  defineCommonExports(exports);
}

// Returns the bytes of scratch allocated since it was last called. JavaScript adds up those of all instances.
__attribute__((export_name("takeScratchBytes"))) double takeScratchBytes() {
  static uint64_t reported = 0;
  const uint64_t before = std::exchange(reported, scratchBytes());
  return double(reported - before);
}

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

// The standard containers allocate through this, under the same limit as scratch memory.
void* operator new(size_t bytes) {
  void* memory = bytes <= unboxed::kMostAllocatedBytes ? std::malloc(bytes + (bytes == 0)) : nullptr;
  if (memory == nullptr) unboxed::outOfMemory();
  return memory;
}

// The standard library calls this where it would have thrown, which for us is on a container that is too
// long. Its own version prints, and so would need an operating system.
void std::__libcpp_verbose_abort(const char*, ...) noexcept { unboxed::outOfMemory(); }
