// The contract's order, by the language's own comparisons and the standard library's sorts. It shares nothing
// with native/base/order.h.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numeric>
#include <vector>

#include "base/span.h"

namespace unboxed::test {

// An element of any type, in the low bytes.
using Bits = uint64_t;
using Elements = std::vector<Bits>;

// Calls `f` with a zero of the C++ type of an element.
template <class F>
auto withValueType(Type type, F f) {
  if (type == Type::kInt8) return f(int8_t{});
  if (type == Type::kUint8) return f(uint8_t{});
  if (type == Type::kInt16) return f(int16_t{});
  if (type == Type::kUint16) return f(uint16_t{});
  if (type == Type::kInt32) return f(int32_t{});
  if (type == Type::kUint32) return f(uint32_t{});
  if (type == Type::kInt64) return f(int64_t{});
  if (type == Type::kUint64) return f(uint64_t{});
  return type == Type::kFloat32 ? f(float{}) : f(double{});
}

template <class T>
T valueOf(Bits bits) {
  T value;
  std::memcpy(&value, &bits, sizeof value);
  return value;
}

template <class T>
Bits bitsOf(T value) {
  Bits bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

// Exactly, on the machines that these tests run on.
inline long double numberOf(Type type, Bits bits) {
  return withValueType(type, [bits](auto zero) -> long double { return valueOf<decltype(zero)>(bits); });
}

inline Elements sortedBits(Elements elements) {
  std::sort(elements.begin(), elements.end());
  return elements;
}

class Model {
 public:
  Model(Type type, Elements given)
      : type(type),
        elements(std::move(given)),
        multiset(sortedBits(elements)),
        isNan(withValueType(type, [](auto zero) { return &isNanAs<decltype(zero)>; })),
        before_(withValueType(type, [](auto zero) { return &beforeAs<decltype(zero)>; })),
        orders_{argsort(false), argsort(true)} {}

  const Type type;
  const Elements elements, multiset;
  bool (*const isNan)(Bits);

  size_t size() const { return elements.size(); }
  size_t nans() const { return size_t(std::count_if(elements.begin(), elements.end(), isNan)); }

  bool before(Bits a, Bits b, bool descending = false) const { return before_(a, b, descending); }

  // The position of the element of `rank`, in the stable order.
  size_t positionOf(size_t rank, bool descending = false) const { return orders_[descending][rank]; }

  // Any NaN may stand for any other.
  bool hasRank(Bits element, size_t rank, bool descending = false) const {
    const Bits expected = elements[positionOf(rank, descending)];
    return element == expected || (isNan(element) && isNan(expected));
  }

 private:
  bool (*const before_)(Bits, Bits, bool);
  const std::vector<size_t> orders_[2];

  template <class T>
  static bool isNanAs(Bits bits) {
    return std::isnan(valueOf<T>(bits));
  }

  template <class T>
  static bool beforeAs(Bits a, Bits b, bool descending) {
    if (isNanAs<T>(a) || isNanAs<T>(b)) return !isNanAs<T>(a);
    const T x = valueOf<T>(descending ? b : a), y = valueOf<T>(descending ? a : b);
    return x < y || (x == y && std::signbit(x) && !std::signbit(y));
  }

  std::vector<size_t> argsort(bool descending) const {
    std::vector<size_t> order(size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](size_t i, size_t j) { return before(elements[i], elements[j], descending); });
    return order;
  }
};

}  // namespace unboxed::test
