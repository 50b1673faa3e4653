// The least or greatest value of each part, or its position.
#include "parts/folds/fold.h"
#include "parts/folds/folds.h"
#include "parts/tiles/each.h"

namespace unboxed::parts {
namespace {

// A element is a plain double or a key.
template <class Element, bool kMaximum>
struct ExtremeFold : AnyRun {
  using State = Element;
  const Element* elements;

  static bool beats(Element a, Element b) { return kMaximum ? a > b : a < b; }
  static Element better(Element a, Element b) { return beats(b, a) ? b : a; }

  // Every window of the run holds this value, so it changes no result.
  State start(Part window) const { return elements[window.end - 1]; }
  State prepend(size_t i, State state) const { return better(elements[i], state); }
  State append(State state, size_t i) const { return better(state, elements[i]); }
  Element finish(State front, State back, size_t) const { return better(front, back); }
};

// Of equal values the first wins.
template <bool kMaximum>
struct ExtremeIndexFold : AnyRun {
  struct State {
    int64_t key;
    size_t index;
  };
  const int64_t* keys;

  // By masks, since a branch on random values would be mispredicted.
  static State better(State first, State second) {
    const size_t swaps = 0 - size_t{ExtremeFold<int64_t, kMaximum>::beats(second.key, first.key)};
    return {ExtremeFold<int64_t, kMaximum>::better(first.key, second.key),
            first.index ^ ((first.index ^ second.index) & swaps)};
  }

  State start(Part window) const { return {keys[window.end - 1], window.end - size_t{1}}; }
  State prepend(size_t i, State state) const { return better({keys[i], i}, state); }
  State append(State state, size_t i) const { return better(state, {keys[i], i}); }
  size_t finish(State front, State back, size_t) const { return better(front, back).index; }
};

template <bool kMaximum>
class Extremes final : public SlidingStatistic<Extremes<kMaximum>> {
 public:
  Extremes(const Context& context, bool wantsIndex) : context_(context), wantsIndex_(wantsIndex) {}

  void ofSlices(const Batch& batch, Parts slices, Results out) override {
    withFold(batch, out.data, [&](auto fold, auto store) { foldSlices(fold, slices, store); });
  }

  template <class Windows>
  void slide(const Batch& batch, Windows windows, Results out) {
    if constexpr (std::is_same_v<Windows, EvenWindows>) {
      constexpr auto kKind = kMaximum ? WindowFolding::kMaximum : WindowFolding::kMinimum;
      if (batch.values().arePlain && !wantsIndex_ && windows.size > 1)
        return void(foldInLanes(context_, kKind, 0, batch.values(), windows, room_, out.data));
    }
    withFold(batch, out.data, [&](auto fold, auto store) { foldWindows(fold, windows, room_, store); });
  }

  double ofSkipped(const SkippedPart& skipped) const override {
    return !wantsIndex_ ? NAN : skipped.reason == SkippedPart::kNan ? double(skipped.position) : -1;
  }

 private:
  const Context context_;
  const bool wantsIndex_;
  ScratchBuffer<int64_t> keys_;
  ScratchBuffer<char> room_;

  template <class F>
  void withFold(const Batch& batch, double* out, const F& f) {
    const Values& values = batch.values();
    if (values.arePlain && !wantsIndex_)
      return f(ExtremeFold<double, kMaximum>{{}, values.doubles()}, [=](size_t i, double x) { out[i] = x; });
    int64_t* const keys = keys_.reserve(values.size);
    context_.kernels<int64_t>().encode(values.elements, values.size, values.order(), keys);
    if (wantsIndex_) {
      f(ExtremeIndexFold<kMaximum>{{}, keys},
        [=, &batch](size_t i, size_t index) { out[i] = double(batch.positionOf(index)); });
    } else {
      f(ExtremeFold<int64_t, kMaximum>{{}, keys},
        [=, type = values.type](size_t i, int64_t key) { out[i] = betweenKeys(type, key, key, 0); });
    }
  }
};

StatisticSpec extremesSpec(bool greatest, bool wantsIndex) {
  const auto make = [=](const Context& context) -> std::unique_ptr<Statistic> {
    if (greatest) return std::make_unique<Extremes<true>>(context, wantsIndex);
    return std::make_unique<Extremes<false>>(context, wantsIndex);
  };
  return {make, Nans::kPropagate, wantsIndex, 1, windowsInLanes};
}

}  // namespace

void extremeOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest, double* out) {
  computeEach(context, column, cut, extremesSpec(greatest, false), out);
}

void extremeIndexOfEach(const Context& context, const Column& column, const Cut& cut, bool greatest,
                        int64_t* out) {
  computeEach(context, column, cut, extremesSpec(greatest, true), reinterpret_cast<double*>(out));
  for (size_t i = 0, n = countParts(cut, column.size()); i < n; i++) {
    const double position = bitCast<double>(out[i]);
    out[i] = position >= 0 && position <= kMaxLength ? int64_t(position) : -1;
  }
}

}  // namespace unboxed::parts
