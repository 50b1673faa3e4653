// The positions of the first k values of each part.
#include "ordering/ordering.h"
#include "parts/folds/folds.h"
#include "parts/folds/groups.h"
#include "parts/folds/tuning.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

class FirstIndices final : public Statistic {
 public:
  FirstIndices(const Context& context, bool descending, const uint32_t* offsets, uint32_t* indices)
      : context_(context), descending_(descending), offsets_(offsets), indices_(indices) {}

  void ofSlices(const Batch& batch, Parts slices, Results) override {
    const Values& values = batch.values();
    for (size_t j = 0; j < slices.count; j++) {
      const Part slice = slices[j];
      // A slice has fewer values than were counted only if another thread has changed the mask.
      const size_t k = std::min<size_t>(offsets_[slice.index + 1] - offsets_[slice.index], slice.size());
      uint32_t* const found = found_.reserve(k + 1);
      if (slice.size() <= (k <= kSmallK ? kLongestInsertedForSmallK : kLongestInserted)) {
        insertEach(values, slice, k, found);
      } else {
        findFirstIndices(context_, values.span(slice.begin, slice.size()), descending_,
                         {Type::kUint32, found, k});
      }
      for (size_t i = 0; i < k; i++)
        indices_[offsets_[slice.index] + i] = uint32_t(batch.positionOf(slice.begin + found[i]));
    }
  }

 private:
  const Context context_;
  const bool descending_;
  const uint32_t* const offsets_;
  uint32_t* const indices_;
  ScratchBuffer<uint32_t> found_;

  // Keeps the indices of the first `k` values so far in order, in `found`, which has room for one more.
  void insertEach(const Values& values, Part slice, size_t k, uint32_t* found) const {
    const Order<int64_t> order = Order<int64_t>::of(values.type, descending_);
    int64_t keys[kLongestInsertedForSmallK];
    for (size_t i = 0; i < slice.size(); i++) {
      const int64_t key = order.tiesOf(order.key(values.elements[slice.begin + i])).low;
      size_t at = std::min(i, k);
      for (; at > 0 && key < keys[at - 1]; at--) keys[at] = keys[at - 1], found[at] = found[at - 1];
      keys[at] = key, found[at] = uint32_t(i);
    }
  }
};

}  // namespace

void firstIndicesOfEach(const Context& context, const Column& column, const Cut& cut, size_t k,
                        bool descending, uint32_t* offsets, Span indices) {
  if (firstIndicesOfGroups(context, column, cut, k, descending, offsets, indices)) return;
  // Another thread may rewrite the caller's offsets, so only this copy of them is trusted.
  const size_t parts = countParts(cut, column.size());
  const Scratch<uint32_t> own(parts + 1);
  own[0] = 0;
  countEach(context, column, cut, &own[1]);
  for (size_t i = 0; i < parts; i++)
    own[i + 1] = own[i] + uint32_t(std::min({k, size_t{own[i + 1]}, indices.size - own[i]}));
  std::copy_n(own.data(), parts + 1, offsets);

  const auto make = [&](const Context& ownContext) {
    return std::make_unique<FirstIndices>(ownContext, descending, own.data(), indices.as<uint32_t>());
  };
  computeEach(context, column, cut, {make, Nans::kKept, true, 0}, nullptr);
}

}  // namespace unboxed::parts
