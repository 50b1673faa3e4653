// The instruction set and the threads that calls use, and the addresses of memory.
#include <string>

#include "base/scratch.h"
#include "binding/node/addon.h"
#include "kernels/simd/dispatch.h"

namespace unboxed {
namespace {

Value instructionSets(Context&, Arguments& in) {
  Napi::Array names = Napi::Array::New(in.call().env());
  for (const InstructionSet* set : availableInstructionSets()) names.Set(names.Length(), set->name);
  return names;
}

Value useInstructionSet(Context& context, Arguments& in) {
  const Value name = in.next();
  if (!name.IsString()) in.call().throwTypeError("expected a string");
  for (const InstructionSet* set : availableInstructionSets()) {
    if (name.As<Napi::String>().Utf8Value() != set->name) continue;
    context.simd = set;
    return {};
  }
  in.call().throwRangeError("this CPU does not run that instruction set");
}

Value setThreads(Context& context, Arguments& in) {
  const size_t threads = in.below(uint64_t{1} << 53);
  in.require(threads > 0, "there must be a thread");
  context.threads = threads;
  return {};
}

Value address(Context&, Arguments& in) {
  // The address is not taken through `span`, which hides that of an empty slice.
  return bigint(in, in.call().extentOf(in.next()).address, 0);
}

Value advise(Context&, Arguments& in) {
  const Span bytes = in.span(Type::kUint8);
  adviseHugePages(bytes.data, bytes.size);
  return {};
}

}  // namespace

void defineRuntime(Exports& exports) {
  exports.define<instructionSets>("instructionSets");
  exports.define<useInstructionSet>("useInstructionSet");
  exports.define<setThreads>("setThreads");
  exports.define<address>("address");
  exports.define<advise>("adviseHugePages");
}

}  // namespace unboxed
