// The variance, in one read of memory. Each block is measured from one of its own elements, so a large mean
// cancels before anything is rounded. Blocks are merged as by Chan, Golub and LeVeque (1979).
#include <cmath>

#include "base/numbers.h"
#include "columns/tuning.h"
#include "statistics/fold.h"
#include "statistics/statistics.h"

namespace unboxed {
namespace {

// Takes doubles whose squares overflow clear of that. What underflows instead is too small to matter beside
// them.
constexpr double kShrink = 0x1p-600;

// The mean lies `offset` from `centre`, and `squares` is the sum of the squared distances from it. Distances
// are scaled.
template <class Number>
struct Moments {
  Number centre;
  double count, offset;
  FloatSum squares;

  void merge(const Moments& other, double scale) {
    if (other.count == 0) return;
    if (count == 0) return void(*this = other);
    const double gap = scaledDifference(other.centre, centre, scale) + (other.offset - offset);
    const double share = other.count / (count + other.count);
    addCompensated(squares.sum, squares.error, other.squares.sum + gap * gap * (count * share));
    squares.error += other.squares.error;
    offset += gap * share;
    count += other.count;
  }
};

// An element that lies about `offset / scale` from `centre`. It stops just short, and so stays in the range
// of the type.
template <class Number>
Number moved(Number centre, double offset, [[maybe_unused]] double scale) {
  if constexpr (std::is_integral_v<Number>) {
    const uint64_t step = uint64_t(std::round(std::abs(offset) * (1 - 0x1p-20)));
    return Number(offset < 0 ? uint64_t(centre) - step : uint64_t(centre) + step);
  } else {
    return Number((centre * scale + offset * (1 - 0x1p-20)) / scale);
  }
}

template <class Number, class K>
Moments<Number> momentsOf(const Source<K>& source, const Block<K>& block, double scale) {
  const double count = double(block.count - block.absent);
  const auto around = [&](Number centre) -> Moments<Number> {
    // An absent element stands at the centre, where it adds nothing.
    K room[kBlock<K>];
    const K bits = bitCast<K>(centre);
    const auto [sum, squares] = source.kernels().sumDeviations(source.filled(block, bits, room), block.count,
                                                               source.column.type(), bits, scale);
    return {centre, count, sum / count, {squares - sum * sum / count, 0}};
  };

  size_t first = 0;
  while (!block.has(first)) first++;
  const Moments<Number> moments = around(bitCast<Number>(block.elements[first]));
  // If that element lies over two standard deviations from the mean, more than two bits have cancelled.
  const bool isFar = moments.offset * moments.offset * count > 4 * moments.squares.sum;
  return isFar ? around(moved(moments.centre, moments.offset, scale)) : moments;
}

template <class Number, class K>
Moments<Number> momentsOf(const Source<K>& source, double scale) {
  const auto summarise = [&](size_t begin, size_t end) {
    Moments<Number> own = {};
    source.forEachBlock(begin, end, [&](const Block<K>& block) {
      if (!block.isEmpty()) own.merge(momentsOf<Number>(source, block, scale), scale);
    });
    return own;
  };
  Moments<Number> all = {};
  foldParts(source, summarise, [&](const Moments<Number>& part) { all.merge(part, scale); });
  return all;
}

template <class Number, class K>
double varianceOf(const Source<K>& source, double ddof, double scale) {
  const Moments<Number> moments = momentsOf<Number>(source, scale);
  if (moments.count <= ddof) return NAN;
  const double squares = moments.squares.sum + moments.squares.error;
  if (std::isfinite(squares)) return std::max(squares, 0.0) / (moments.count - ddof) / scale / scale;
  const bool mayHaveOverflowed = std::is_same_v<Number, double> && scale == 1;
  return mayHaveOverflowed ? varianceOf<Number>(source, ddof, kShrink) : NAN;
}

template <class K>
double varianceOf(const Source<K>& source, double ddof) {
  return withNumber<K>(source.column.type(),
                       [&](auto zero) { return varianceOf<decltype(zero)>(source, ddof, 1); });
}

}  // namespace

double varianceOf(const Context& context, const Column& values, double ddof) {
  return withSource(context, values, false, [=](const auto& source) { return varianceOf(source, ddof); });
}

}  // namespace unboxed
