// The read-only search for one rank, for algorithms that work on keys. order_statistics.cc defines it.
#pragma once

#include "columns/source.h"

namespace unboxed {

// Returns the key of `rank` among those present, or any key if the rank is past them.
template <class K>
K keyOfRank(const Source<K>& source, size_t rank);

}  // namespace unboxed
