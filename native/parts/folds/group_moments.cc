// Sums, means and variances of groups, in one pass.
#include "parts/folds/group_fold.h"
#include "parts/folds/groups.h"
#include "statistics/rescaling.h"
#include "statistics/spread.h"

namespace unboxed::parts {
namespace {

template <class Total>
struct Counted {
  Total total;
  int64_t count;
};

// A sum keeps no count, so that more of its table stays in the cache.
struct FloatSumFold {
  using State = FloatSum;
  static constexpr bool kIsExact = false;
  static constexpr size_t width = 1;

  static State empty() { return {}; }
  static void add(State* state, int64_t element, size_t) { unboxed::add(*state, bitCast<double>(element)); }
  static void join(State* state, const State* later) { *state = joined(*state, *later); }
};

struct FloatMeanFold {
  using State = Counted<FloatSum>;
  static constexpr bool kIsExact = false;
  static constexpr size_t width = 1;

  static State empty() { return {}; }
  static void add(State* state, int64_t element, size_t) {
    unboxed::add(state->total, bitCast<double>(element));
    state->count++;
  }
  static void join(State* state, const State* later) {
    *state = {joined(state->total, later->total), state->count + later->count};
  }
};

// Narrow integers are read as doubles.
template <class Number>
struct IntegerSumFold {
  using State = Counted<Int128>;
  using Integer = std::conditional_t<std::is_integral_v<Number>, Number, int64_t>;
  static constexpr bool kIsExact = true;
  static constexpr size_t width = 1;

  static State empty() { return {}; }
  static void add(State* state, int64_t element, size_t) {
    *state = {state->total + Int128::of(Integer(bitCast<Number>(element))), state->count + 1};
  }
  static void join(State* state, const State* later) {
    *state = {state->total + later->total, state->count + later->count};
  }
};

// A group's pivot moves to the mean whenever its count has doubled. So it is always the mean of at least half
// of the values, and a value costs no division, as it would by Welford's method.
template <class Number>
struct VarianceFold {
  using State = Spread<Number>;
  static constexpr bool kIsExact = false;
  static constexpr size_t width = 1;

  static State empty() { return {}; }
  static void add(State* state, int64_t element, size_t) {
    const Number x = bitCast<Number>(element);
    // Only 0 and the powers of two have no bit set in their fraction.
    if (bitCast<uint64_t>(state->count) << 12 == 0) recentre(state, x);
    unboxed::add(state->deviations, deviationsOf(difference(x, state->pivot)));
    state->count++;
  }
  static void join(State* state, const State* later) { state->join(*later, 1); }

  static UNBOXED_OUT_OF_LINE void recentre(State* state, Number x) {
    if (state->count == 0) state->pivot = x;
    if (state->count > 1) state->movePivot(state->pivotAtMean(1), 1);
  }
};

// Calls `store(id, state)` for each group of a column of integers.
template <class Store>
void sumIntegers(const Context& context, const Column& column, const Groups& groups, const Store& store) {
  withNumber<int64_t>(GroupReader::typeOf(column), [&](auto zero) {
    foldGroups(context, column, groups, IntegerSumFold<decltype(zero)>{}, store);
  });
}

// Stores the results for the values times `scale`, as `computeWithinRange` asks.
bool computeMoments(const Context& context, const Column& column, const Groups& groups, Moment moment,
                    double scale, double* out) {
  bool areFinite = true;
  const auto storeSum = [&](size_t id, FloatSum total, int64_t count) {
    out[id] = moment.kind == Moment::kSum ? sumFrom(total) : count > 0 ? meanFrom(total, double(count)) : NAN;
    areFinite &= count == 0 || std::isfinite(out[id]);
  };
  const auto storeVariance = [&](size_t id, const auto* spread) {
    out[id] = spread->variance(moment.ddof);
    areFinite &= spread->count <= moment.ddof || std::isfinite(out[id]);
  };
  if (needsDeviations(moment)) {
    withNumber<int64_t>(GroupReader::typeOf(column), [&](auto zero) {
      foldGroups(context, column, groups, VarianceFold<decltype(zero)>{}, storeVariance, scale);
    });
  } else if (isFloat(column.type()) && moment.kind == Moment::kSum) {
    foldGroups(
        context, column, groups, FloatSumFold{},
        [&](size_t id, const FloatSum* sum) { storeSum(id, *sum, 1); }, scale);
  } else if (isFloat(column.type())) {
    foldGroups(
        context, column, groups, FloatMeanFold{},
        [&](size_t id, const Counted<FloatSum>* sum) { storeSum(id, sum->total, sum->count); }, scale);
  } else {
    sumIntegers(context, column, groups, [&](size_t id, const Counted<Int128>* sum) {
      storeSum(id, exactly(sum->total), sum->count);
    });
  }
  return areFinite;
}

}  // namespace

bool momentOfGroups(const Context& context, const Column& column, const Cut& cut, Moment moment,
                    double* out) {
  const Groups* groups = std::get_if<Groups>(&cut);
  const size_t bytes = needsDeviations(moment) ? sizeof(Spread<double>) : sizeof(Counted<FloatSum>);
  if (groups == nullptr || !suitsTable(column, *groups, bytes)) return false;
  computeWithinRange(context, column, moment, out, groups->count, [&](double scale, double* results) {
    return computeMoments(context, column, *groups, moment, scale, results);
  });
  return true;
}

bool exactSumOfGroups(const Context& context, const Column& column, const Cut& cut, IntegerForm form,
                      double* out) {
  const Groups* groups = std::get_if<Groups>(&cut);
  if (groups == nullptr || isFloat(column.type()) || !suitsTable(column, *groups, sizeof(Counted<Int128>)))
    return false;
  sumIntegers(context, column, *groups, [&](size_t id, const Counted<Int128>* sum) {
    storeInteger(sum->total, form, {out, groups->count}, id);
  });
  return true;
}

}  // namespace unboxed::parts
