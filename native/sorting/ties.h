// Which floats count as equal although their bits differ.
#pragma once

#include "base/order.h"

namespace unboxed {

// Whether -0 comes before +0, or ties with it.
enum class Zeros { kOrdered, kTied };

// Maps all the keys that tie to one of them: every NaN to the usual quiet one, and -0 to +0 if they tie.
template <class K>
class TiedKeys {
 public:
  // NaNs come last in `order`.
  TiedKeys(const Order<K>& order, Zeros zeros)
      : lastNumber_(order.numbers().high),
        nan_(order.key(K(sizeof(K) == 4 ? 0x7FC00000 : 0x7FF8000000000000))),
        zero_(order.key(0)),
        otherZero_(zeros == Zeros::kTied && order.magnitude != 0 ? order.key(kLeast<K>) : zero_) {}

  K operator()(K key) const { return key > lastNumber_ ? nan_ : key == otherZero_ ? zero_ : key; }

 private:
  K lastNumber_, nan_, zero_, otherZero_;
};

}  // namespace unboxed
