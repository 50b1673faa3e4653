#pragma once

namespace unboxed {

// A key and its weight, which is more than 0.
template <class K>
struct Weighted {
  K key;
  double weight;
};

}  // namespace unboxed
