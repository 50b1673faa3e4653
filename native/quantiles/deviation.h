// The absolute deviations of elements from their median.
#pragma once

#include <cmath>
#include <cstring>

#include "quantiles/interpolation.h"

namespace unboxed {

// The median of some elements of `type`. It is given as the keys of the two middle elements, which are the
// same if their number is odd.
//
// A float deviates from the median as rounded. An integer deviates from the exact one, so that timestamps
// beyond 2^53 keep their differences. Fewer than half of the deviations can overflow, which leaves their
// median alone. If the median is not finite, neither is any deviation, and their median is taken to be NaN.
template <class K>
class Centre {
 public:
  Centre(Type type, K lowKey, K highKey)
      : type_(type),
        order_(Order<K>::of(type, false)),
        low_(lowKey),
        high_(highKey),
        median_(betweenKeys(type, lowKey, highKey, 0.5)) {}

  bool isFinite() const { return std::isfinite(median_); }

  // `elements` are bits, and not keys. Those of 8 and 16 bits have been widened.
  void deviations(const K* elements, size_t n, double* out) const {
    if (isFloat(type_))
      return fromMedian<std::conditional_t<sizeof(K) == 4, float, double>>(elements, n, out);
    if (sizeof(K) == 4 && type_ == Type::kUint32) return fromMedian<Unsigned<K>>(elements, n, out);
    if (sizeof(K) == 4) return fromMedian<K>(elements, n, out);
    // No key lies between the two middle ones, so each deviation is the distance to the nearer, plus half
    // their gap.
    const double half = double(Bounds<K>{low_, high_}.span()) / 2;
    for (size_t i = 0; i < n; i++) {
      const K key = elements[i] ^ order_.flip;
      const K nearest = std::min(std::max(key, low_), high_);
      out[i] = double(Bounds<K>{std::min(key, nearest), std::max(key, nearest)}.span()) + half;
    }
  }

  double deviationOfKey(K key) const {
    const K element = order_.bits(key);
    double deviation;
    deviations(&element, 1, &deviation);
    return deviation;
  }

 private:
  Type type_;
  Order<K> order_;
  K low_, high_;
  double median_;

  template <class Value>
  void fromMedian(const K* elements, size_t n, double* out) const {
    const double median = median_;
    for (size_t i = 0; i < n; i++) {
      Value value;
      std::memcpy(&value, elements + i, sizeof value);
      out[i] = std::abs(double(value) - median);
    }
  }
};

}  // namespace unboxed
