// The permutation that brings the rows of each group together, in their own order.
//
// Unlike `Scattered`, it moves the absent rows too, since a window counts them. It also serves several
// columns, and brings results back.
#pragma once

#include <list>

#include "base/architecture.h"
#include "base/scratch.h"
#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "parts/groups/tuning.h"
#include "runtime/parallel.h"

namespace unboxed::parts {

class Arrangement {
 public:
  Arrangement(const Context& context, const Groups& groups);

  // Returns where the groups lie once they are arranged.
  Segments segments() const { return {{Type::kUint32, offsets_.data(), groups_ + 1}}; }

  // Returns an arranged copy of a column that has an element for each row. It lasts as long as this object.
  // The elements go to `room` unless that is null. It has 64 bits for each row, and saves fresh memory.
  Column arrange(const Column& column, void* room = nullptr);
  // Returns the row that each place of such a copy comes from.
  const uint32_t* findOrigins();

  // Copies a result for each place to the row that it belongs to.
  template <class Result>
  void restore(const Result* arranged, Result* out) const {
    forEachShare(threads_, size_, [=, places = places_.data()](size_t, size_t begin, size_t end) {
      for (size_t row = begin; row < end; row++) {
        UNBOXED_PREFETCH(reinterpret_cast<const char*>(arranged + places[row + kPlacesAhead]));
        out[row] = arranged[places[row]];
      }
    });
  }

 private:
  const Context context_;
  const size_t size_, groups_, threads_;
  const Scratch<uint32_t> offsets_;
  // The place of each row, and then `kPlacesAhead` zeros for prefetching to read.
  const Scratch<uint32_t> places_;
  std::list<ScratchMemory> copies_;

  template <class T>
  T* allocateCopy() {
    return static_cast<T*>(copies_.emplace_back(size_, sizeof(T)).data());
  }
};

}  // namespace unboxed::parts
