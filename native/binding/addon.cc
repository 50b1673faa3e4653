// The functions that JavaScript calls. lib/addon.ts describes each.
#include <napi.h>

#include <new>
#include <string>

#include "../dispatch.h"
#include "../scratch.h"
#include "arguments.h"
#include "background.h"

namespace unboxed {
namespace {

using Napi::Value;

Value number(Arguments& in, size_t value) { return Napi::Number::New(in.env(), double(value)); }

Value instructionSets(Context&, Arguments& in) {
  Napi::Array names = Napi::Array::New(in.env());
  for (const InstructionSet* set : availableInstructionSets()) names.Set(names.Length(), set->name);
  return names;
}

Value useInstructionSet(Context& context, Arguments& in) {
  const Value name = in.next();
  if (!name.IsString()) throw Napi::TypeError::New(in.env(), "expected a string");
  for (const InstructionSet* set : availableInstructionSets()) {
    if (name.As<Napi::String>().Utf8Value() != set->name) continue;
    context.simd = set;
    return {};
  }
  throw Napi::RangeError::New(in.env(), "this CPU does not run that instruction set");
}

Value setThreads(Context& context, Arguments& in) {
  const size_t threads = in.below(uint64_t{1} << 53);
  in.require(threads > 0, "there must be a thread");
  context.threads = threads;
  return {};
}

Value allocatedScratch(Context&, Arguments& in) {
  return Napi::Number::New(in.env(), double(scratchBytes()));
}

Value address(Context&, Arguments& in) {
  // Not through `span`, which hides the address of an empty slice.
  void* data = nullptr;
  if (napi_get_typedarray_info(in.env(), in.next(), nullptr, nullptr, &data, nullptr, nullptr) != napi_ok) {
    throw Napi::TypeError::New(in.env(), "expected a typed array");
  }
  return Napi::BigInt::New(in.env(), uint64_t{reinterpret_cast<uintptr_t>(data)});
}

Value advise(Context&, Arguments& in) {
  const Span bytes = in.span(Type::kUint8);
  adviseHugePages(bytes.data, bytes.size);
  return {};
}

Value fill(Context& context, Arguments& in) {
  const Span span = in.typedSpan();
  context.simd->fill(span.data, span.size, widthOf(span.type));
  return {};
}

Value reverse(Context& context, Arguments& in) {
  const Span span = in.typedSpan();
  context.simd->reverse(span.data, span.size, widthOf(span.type));
  return {};
}

Value gatherInto(Context&, Arguments& in) {
  const Span values = in.typedSpan(), indices = in.span(Type::kUint32), out = in.span(values.type);
  in.require(out.size == indices.size, "the result must be as long as the indices");
  return number(in, gather(values, indices, out));
}

Value select(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const size_t rank = in.below(keys.size);
  selectRank(context, keys, rank, in.carry(keys.size));
  return {};
}

Value sort(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const size_t count = in.below(uint64_t{keys.size} + 1);
  const bool descending = in.flag();
  sortPrefix(context, keys, count, descending, in.carry(keys.size));
  return {};
}

Value ranks(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const std::vector<size_t> wanted = in.ranks(keys.size);
  const Span out = in.span(keys.type);
  in.require(out.size >= wanted.size(), "the array for the result is too short");
  return number(in, findRanks(context, keys, wanted, out.slice(0, wanted.size())));
}

template <bool kIndices>
Value first(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const bool descending = in.flag();
  const Span out = in.span(kIndices ? Type::kUint32 : keys.type);
  in.require(out.size <= keys.size, "the array for the result is too long");
  (kIndices ? findFirstIndices : findFirstValues)(context, keys, descending, out);
  return {};
}

Value extremeIndex(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  in.require(keys.size > 0, "the vector is empty");
  return number(in, findExtreme(context, keys, in.flag()));
}

Value sum(Context& context, Arguments& in) {
  const Span values = in.typedSpan();
  if (isFloat(values.type)) return Napi::Number::New(in.env(), sumOfFloats(context, values));
  const auto [low, high] = sumOfIntegers(context, values);
  const bool negative = high >> 63 != 0;
  const uint64_t magnitude[] = {negative ? 0 - low : low, negative ? ~high + (low == 0) : high};
  return Napi::BigInt::New(in.env(), negative, 2, magnitude);
}

Value sortAsync(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const auto task = [descending = in.flag()](const Context& own, Span copy, Span) {
    sortPrefix(own, copy, copy.size, descending, {});
    return size_t{0};
  };
  return startInBackground(in, context, keys, keys.type, keys.size, true, task);
}

Value argsortAsync(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const auto task = [descending = in.flag()](const Context& own, Span copy, Span out) {
    findFirstIndices(own, copy, descending, out);
    return size_t{0};
  };
  return startInBackground(in, context, keys, Type::kUint32, keys.size, false, task);
}

Value ranksAsync(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const std::vector<size_t> wanted = in.ranks(keys.size);
  const auto task = [wanted](const Context& own, Span copy, Span out) {
    return findRanks(own, copy, wanted, out);
  };
  return startInBackground(in, context, keys, keys.type, wanted.size(), false, task);
}

using Export = Value (*)(Context&, Arguments&);

template <Export kFunction>
Value call(const Napi::CallbackInfo& info) {
  Arguments arguments(info);
  try {
    return kFunction(*static_cast<Context*>(info.Data()), arguments);
  } catch (const std::bad_alloc&) {
    throw Napi::RangeError::New(info.Env(), kOutOfMemory);
  }
}

template <Export kFunction>
void define(Napi::Object exports, const char* name, Context* context) {
  exports.Set(name, Napi::Function::New(exports.Env(), call<kFunction>, name, context));
}

// Runs once per JavaScript thread, so each worker has a context of its own. Node frees it with the thread.
Napi::Object initialize(Napi::Env env, Napi::Object exports) {
  Context* context = new Context{&kScalar};
  env.SetInstanceData(context);
  define<instructionSets>(exports, "instructionSets", context);
  define<useInstructionSet>(exports, "useInstructionSet", context);
  define<setThreads>(exports, "setThreads", context);
  define<allocatedScratch>(exports, "scratchBytes", context);
  define<address>(exports, "address", context);
  define<advise>(exports, "adviseHugePages", context);
  define<fill>(exports, "fill", context);
  define<reverse>(exports, "reverse", context);
  define<gatherInto>(exports, "gather", context);
  define<select>(exports, "select", context);
  define<sort>(exports, "sort", context);
  define<ranks>(exports, "ranks", context);
  define<first<false>>(exports, "firstValues", context);
  define<first<true>>(exports, "firstIndices", context);
  define<extremeIndex>(exports, "extremeIndex", context);
  define<sum>(exports, "sum", context);
  define<sortAsync>(exports, "sortAsync", context);
  define<argsortAsync>(exports, "argsortAsync", context);
  define<ranksAsync>(exports, "ranksAsync", context);
  return exports;
}

}  // namespace

NODE_API_MODULE(unboxed_vector, initialize)

}  // namespace unboxed
