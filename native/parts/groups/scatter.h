// Turns groups into segments, by a counting sort.
#pragma once

#include <optional>

#include "base/scratch.h"
#include "columns/column.h"
#include "parts/cuts/cut.h"
#include "runtime/context.h"

namespace unboxed::parts {

// Stores the number of present elements in each group.
void countGroups(const Context& context, const Column& column, const Groups& groups, uint32_t* counts);

// Absent elements are written to spare places past the copy, of which there are at most this many.
constexpr size_t kSparePlaces = 4096;

// A copy of the present elements of a column, group by group, and in their own order within each.
class Scattered {
 public:
  // The copy goes to `memory` unless that is null. It must hold `kSparePlaces` more than the column's
  // elements, each of `widenedType`.
  Scattered(const Context& context, const Column& column, const Groups& groups, bool keepsOrigins,
            void* memory = nullptr);

  Column column() const { return elements_; }
  Segments segments() const { return {{Type::kUint32, offsets_.data(), count_ + 1}}; }
  // Returns the position that each element had, or null unless those were to be kept.
  const uint32_t* origins() const { return origins_ ? origins_->data() : nullptr; }

 private:
  const size_t count_;
  const Scratch<uint32_t> offsets_;
  std::optional<ScratchMemory> memory_;
  std::optional<Scratch<uint32_t>> origins_;
  Span elements_ = {};
};

}  // namespace unboxed::parts
