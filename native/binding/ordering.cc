// Selection, sorting and the top-k family.
#include "binding/exports.h"
#include "binding/jobs.h"

namespace unboxed {
namespace {

Value select(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const size_t rank = in.below(keys.size);
  const bool descending = in.flag();
  selectRank(context, keys, rank, descending, in.carry(keys.size));
  return {};
}

Value sort(Context& context, Arguments& in) {
  const Span keys = in.typedSpan();
  const size_t count = in.below(uint64_t{keys.size} + 1);
  const bool descending = in.flag();
  sortPrefix(context, keys, count, descending, in.carry(keys.size));
  return {};
}

template <bool kIndices>
Value first(Context& context, Arguments& in) {
  const Column keys = in.streamedColumn();
  const bool descending = in.flag();
  const Span out = in.span(kIndices ? Type::kUint32 : keys.type());
  in.require(out.size <= keys.size(), "the array for the result is too long");
  return number(in, (kIndices ? findFirstIndices : findFirstValues)(context, keys, descending, out));
}

Value prepareSort(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const bool descending = in.flag();
  job.task = [=, keys = takeInput(job, Job::kValues, in)](const Context& own) {
    sortPrefix(own, keys->span(), keys->span().size, descending, {});
    return Result{keys->span(), keys};
  };
  return {};
}

Value prepareArgsort(Context& context, Arguments& in) {
  Job& job = *idleJob(context, in);
  const bool descending = in.flag(), areBooleans = in.flag();
  job.task = [=, input = takeInput(job, Job::kValues, in)](const Context& own) {
    const Span keys = input->span();
    // Any byte but zero is true, and all that are true must tie.
    if (areBooleans)
      std::replace_if(
          keys.as<char>(), keys.as<char>() + keys.size, [](char c) { return c; }, 1);
    const auto positions = std::make_shared<OwnedSpan>(Type::kUint32, keys.size);
    findFirstIndices(own, keys, descending, positions->span);
    return Result{positions->span, positions};
  };
  return {};
}

}  // namespace

void defineOrdering(Exports& exports) {
  exports.define<select>("select");
  exports.define<sort>("sort");
  exports.define<first<false>>("firstValues");
  exports.define<first<true>>("firstIndices");
  exports.define<prepareSort>("prepareSortJob");
  exports.define<prepareArgsort>("prepareArgsortJob");
}

}  // namespace unboxed
