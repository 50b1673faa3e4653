// The least or greatest value of each part, or its position.
#include "parts/folds/fold.h"
#include "parts/folds/folds.h"
#include "parts/folds/groups.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

// An `Element` is a key, or a double that is neither NaN nor -0.
template <class Element, bool kMaximum>
struct ExtremeFold : LongestRuns {
  using State = Element;
  const Element* elements;

  static bool beats(Element a, Element b) { return kMaximum ? a > b : a < b; }
  static Element better(Element a, Element b) { return beats(b, a) ? b : a; }

  // Every window of the run holds this value, so it can stand for the empty state.
  State start(Part window) const { return elements[window.end - 1]; }
  State over(State state, size_t begin, size_t end) const {
    while (end > begin) state = prepend(--end, state);
    return state;
  }
  State prepend(size_t i, State state) const { return better(elements[i], state); }
  State append(State state, size_t i) const { return better(state, elements[i]); }
  Element finish(State front, State back, size_t) const { return better(front, back); }
};

// Finds the index of the first of the extreme keys.
template <bool kMaximum>
struct ExtremeIndexFold : LongestRuns {
  struct State {
    int64_t key;
    size_t index;
  };
  const int64_t* keys;

  // The index is chosen by a mask, since a branch on random values would be mispredicted.
  static State better(State first, State second) {
    const size_t swaps = 0 - size_t{ExtremeFold<int64_t, kMaximum>::beats(second.key, first.key)};
    return {ExtremeFold<int64_t, kMaximum>::better(first.key, second.key),
            first.index ^ ((first.index ^ second.index) & swaps)};
  }

  State start(Part window) const { return {keys[window.end - 1], window.end - size_t{1}}; }
  State over(State state, size_t begin, size_t end) const {
    while (end > begin) state = prepend(--end, state);
    return state;
  }
  State prepend(size_t i, State state) const { return better({keys[i], i}, state); }
  State append(State state, size_t i) const { return better(state, {keys[i], i}); }
  size_t finish(State front, State back, size_t) const { return better(front, back).index; }
};

template <bool kMaximum>
class Extremes final : public SlidingStatistic<Extremes<kMaximum>> {
 public:
  Extremes(const Context& context, bool wantsIndex, IntegerForm form)
      : context_(context), wantsIndex_(wantsIndex), form_(form) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    withFold(batch, slices, out, [&](auto fold, auto store) { foldSlices(fold, slices, store); });
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if constexpr (std::is_same_v<Windows, EvenWindows>) {
      if (comparesDoubles(batch) && windows.size > 1)
        return void(foldInLanes(context_, kKind, 0, batch.values().doubles(), windows, room_, out.data));
    }
    withFold(batch, windows, out, [&](auto fold, auto store) { foldWindows(fold, windows, room_, store); });
  }

  // An infinity that beats no value can take the place of a gap.
  bool ofGappedWindows(const Batch& batch, EvenWindows windows, size_t minCount, Results out) override {
    if (!comparesDoubles(batch) || batch.hasPropagatingNans() || windows.size == 1) return false;
    const double* const filled = batch.copyFilled(kMaximum ? -HUGE_VAL : HUGE_VAL, filled_);
    foldInLanes(context_, kKind, 0, filled, windows, room_, out.data);
    double* const counts = counts_.reserve(windows.count);
    batch.countValues(windows, std::max<size_t>(minCount, 1), counts);
    clearUncounted(counts, windows.count, out.data);
    return true;
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return !wantsIndex_ ? NAN : skipped.reason == SkippedPart::kNan ? double(skipped.position) : -1;
  }

 private:
  static constexpr auto kKind = kMaximum ? WindowFold::kMaximum : WindowFold::kMinimum;
  const Context context_;
  const bool wantsIndex_;
  const IntegerForm form_;
  ScratchBuffer<int64_t> keys_;
  ScratchBuffer<char> room_;
  ScratchBuffer<double> filled_, counts_;

  // Whether the CPU's own minimum or maximum gives all that is wanted.
  bool comparesDoubles(const Batch& batch) const {
    return batch.values().arePlain && !wantsIndex_ && form_ == IntegerForm::kDouble;
  }

  // Calls `f(fold, store)` with the cheapest fold that serves the values of `batch`.
  template <class AnyParts, class F>
  void withFold(const Batch& batch, AnyParts parts, Results out, const F& f) {
    const Values& values = batch.values();
    if (comparesDoubles(batch)) {
      return f(ExtremeFold<double, kMaximum>{{}, values.doubles()},
               [=](size_t j, double x) { out.data[parts[j].index] = x; });
    }
    int64_t* const keys = keys_.reserve(values.size);
    const Order<int64_t> order = values.order();
    context_.kernels<int64_t>().encode(values.elements, values.size, order, keys);
    if (wantsIndex_) {
      f(ExtremeIndexFold<kMaximum>{{}, keys},
        [=, &batch](size_t j, size_t index) { out.data[parts[j].index] = double(batch.positionOf(index)); });
    } else {
      f(ExtremeFold<int64_t, kMaximum>{{}, keys},
        [=, type = values.type, form = form_](size_t j, int64_t key) {
          storeElement(type, order.bits(key), form, out, parts[j].index);
        });
    }
  }
};

StatisticSpec extremesSpec(bool greatest, bool wantsIndex, IntegerForm form) {
  const auto make = [=](const Context& context) -> std::unique_ptr<Statistic> {
    if (greatest) return std::make_unique<Extremes<true>>(context, wantsIndex, form);
    return std::make_unique<Extremes<false>>(context, wantsIndex, form);
  };
  return {make, Nans::kPropagate, wantsIndex, seriesOf(form), windowsInLanes<WindowFold::kMaximum>};
}

}  // namespace

void extremeOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                   IntegerForm form, double* out) {
  if (extremeOfGroups(context, column, cut, greatest, form, out)) return;
  computeEach(context, column, cut, extremesSpec(greatest, false, form), out);
}

void extremeIndexOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                        int64_t* out) {
  if (extremeIndexOfGroups(context, column, cut, greatest, out)) return;
  // Every statistic of parts stores doubles, so the positions are converted where they lie.
  computeEach(context, column, cut, extremesSpec(greatest, true, IntegerForm::kDouble),
              reinterpret_cast<double*>(out));
  for (size_t i = 0, n = countParts(cut, column.size()); i < n; i++) {
    const double position = bitCast<double>(out[i]);
    out[i] = position >= 0 && position <= kMaxLength ? int64_t(position) : -1;
  }
}

}  // namespace unboxed::parts
