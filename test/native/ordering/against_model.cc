#include "test/native/ordering/against_model.h"

#include "ordering/ordering.h"
#include "search/order_statistics.h"
#include "test/native/columns/columns.h"
#include "test/native/parts/parts.h"
#include "test/native/search/quantiles.h"
#include "test/native/shards/sharding.h"
#include "test/native/statistics/statistics.h"

namespace unboxed::test {
namespace {

thread_local Fence keysFence, outFence, idsFence;

class Trial {
 public:
  Trial(const Context& context, const Model& model, const Choices& choices)
      : context_(context),
        model_(model),
        n_(model.size()),
        descending_(choices.descending),
        guard_(choices.guard) {}

  void select(size_t rank, bool carrying) const {
    const Elements after = reordered(carrying, [&](Span keys, const Carry& carry) {
      selectRank(context_, keys, rank, descending_, carry);
    });
    CHECK(model_.hasRank(after[rank], rank, descending_));
    for (size_t i = 0; i < rank; i++) CHECK(!model_.before(after[rank], after[i], descending_));
    for (size_t i = rank; i < n_; i++) CHECK(!model_.before(after[i], after[rank], descending_));
  }

  void sort(size_t count, bool carrying) const {
    const Elements after = reordered(carrying, [&](Span keys, const Carry& carry) {
      sortPrefix(context_, keys, count, descending_, carry);
    });
    for (size_t i = 0; i < count; i++) CHECK(model_.hasRank(after[i], i, descending_));
  }

  void rank(size_t rank) const {
    const Elements found = read(model_.type, 1, [&](Span keys, Span out) {
      CHECK(findRank(context_, keys, rank, out, descending_) == model_.size());
    });
    CHECK(model_.hasRank(found[0], rank, descending_));
  }

  void firstValues(size_t count) const {
    const Elements found = read(
        model_.type, count, [&](Span keys, Span out) { findFirstValues(context_, keys, descending_, out); });
    for (size_t i = 0; i < count; i++) CHECK(model_.hasRank(found[i], i, descending_));
    const Elements bits = sortedBits(found);
    CHECK(std::includes(model_.multiset.begin(), model_.multiset.end(), bits.begin(), bits.end()));
  }

  void firstIndices(size_t count) const {
    const Elements found = read(Type::kUint32, count, [&](Span keys, Span out) {
      findFirstIndices(context_, keys, descending_, out);
    });
    for (size_t i = 0; i < count; i++) CHECK(found[i] == model_.positionOf(i, descending_));
  }

  void extreme() const {
    const size_t firstNan = n_ - model_.nans();
    CHECK(findExtreme(context_, keys(), descending_) ==
          model_.positionOf(firstNan < n_ ? firstNan : 0, descending_));
  }

  void sums() const { checkSums(context_, keys(), model_); }

  void moves() const {
    const Span span = keys();
    context_.simd->reverse(span.data, n_, widthOf(span.type));
    CHECK(keysFence.elements() == Elements(model_.elements.rbegin(), model_.elements.rend()));
    context_.simd->fill(span.data, n_, widthOf(span.type));
    for (Bits bits : keysFence.elements()) CHECK(bits == model_.elements.back());
  }

 private:
  const Context& context_;
  const Model& model_;
  const size_t n_;
  const bool descending_;
  const Guard guard_;

  Span keys() const { return keysFence.place(model_.type, model_.elements, guard_); }

  // The output of an operation, which must have left its input alone.
  template <class F>
  Elements read(Type outType, size_t outSize, const F& operation) const {
    operation(keys(), outFence.place(outType, outSize, guard_));
    CHECK(keysFence.elements() == model_.elements);
    return outFence.elements();
  }

  // The keys after an operation in place, which must have kept every one, and each with its id.
  template <class F>
  Elements reordered(bool carrying, const F& operation) const {
    Elements ids(carrying ? n_ : 0);
    std::iota(ids.begin(), ids.end(), 0);
    const Span column = idsFence.place(Type::kUint32, ids, guard_);
    operation(keys(), carrying ? Carry{column} : Carry{});

    const Elements after = keysFence.elements(), moved = idsFence.elements();
    CHECK(carrying ? sortedBits(moved) == ids : sortedBits(after) == model_.multiset);
    for (size_t i = 0; i < moved.size(); i++) CHECK(after[i] == model_.elements[moved[i]]);
    return after;
  }
};

}  // namespace

void checkAgainstModel(const Context& context, const Model& model, const Choices& choices) {
  const Trial trial(context, model, choices);
  const size_t n = model.size();
  for (size_t count : {n, choices.count % (n + 1)}) {
    trial.sort(count, false);
    trial.sort(count, true);
    trial.firstValues(count);
    trial.firstIndices(count);
  }
  trial.sums();
  checkColumn(context, model, choices);
  trial.moves();
  checkQuantiles(context, model, choices);
  checkSharding(context, model, choices);
  Dice dice(choices.rank * 65537 + choices.count);
  checkParts(context, model, 1, dice);
  if (dice() % 4 == 0) checkGrouping(context, model, dice);
  if (n == 0) return;

  trial.select(choices.rank % n, false);
  trial.select(choices.rank % n, true);
  trial.extreme();
  trial.rank(choices.rank % n);
}

}  // namespace unboxed::test
