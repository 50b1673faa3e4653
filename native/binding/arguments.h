// Reads and checks the arguments of a call. lib/ has already given the friendly errors; these checks are the
// ones that keep memory safe, whoever calls.
//
// Only the constructor can run JavaScript, so no buffer can be detached between fetching its address and
// using it.
#pragma once

#include <vector>

#include "binding/host.h"
#include "columns/column.h"
#include "ordering/ordering.h"

namespace unboxed {

class Arguments {
 public:
  // Only the argument at `listAt` may be a list. Testing every argument for one would add a tenth to a short
  // call.
  Arguments(const Call& call, size_t listAt);

  const Call& call() const { return call_; }

  // Each of the following methods takes the next argument, or the next few.
  Value next() { return call_[position_++]; }
  // Takes an integer that is less than `limit`, and fits a `size_t`.
  size_t below(uint64_t limit) { return sizeBelow(next(), limit); }
  // Takes an integer that is less than 2^53.
  uint64_t count() { return integerBelow(next(), uint64_t{1} << 53); }
  double real() { return call_.numberOf(next()); }
  bool flag() { return call_.flagOf(next()); }
  // `span` takes an array that the call may write to, and `input` one that it only reads.
  Span span(Type type) { return spanOf(next(), type, Access::kReadAndWrite); }
  Span input(Type type) { return spanOf(next(), type, Access::kRead); }
  // `typedSpan` and `typedInput` take the type of the elements first, and then the array.
  Span typedSpan() { return typed(Access::kReadAndWrite); }
  Span typedInput() { return typed(Access::kRead); }
  // Takes a type, and then a typed array or a list of chunks. The list holds a mask or null, whether to omit
  // NaNs, and then for each chunk its values, its bitmap or null, and its offset in that. The column lasts as
  // long as these arguments.
  Column column() { return column(Access::kRead); }
  // Takes a column that the call reads only in passes, through a `Source`. No host needs to copy such a
  // column.
  Column streamedColumn() { return column(Access::kStream); }
  // Takes all the remaining arguments, as typed spans of `size` elements.
  Carry carry(size_t size);

  // Views the memory of a typed array of any type as elements of `type`.
  Span spanOf(Value array, Type type, Access access) const;

  // Throws a RangeError unless `condition` holds.
  void require(bool condition, const char* message) const;

 private:
  const Call& call_;
  size_t position_ = 0;
  // `listAt_` is the position of the list of chunks, or 0 if there is none. `chunks_` are made from its
  // `items_`.
  const size_t listAt_;
  std::vector<Value> items_;
  std::vector<Chunk> chunks_;

  uint64_t integerBelow(Value value, uint64_t limit) const;
  size_t sizeBelow(Value value, uint64_t limit) const;
  Span typed(Access access);
  Column column(Access access);
  Column columnOfList(Type type, Access access);
};

// The following methods are inline because they are much of the cost of a short call.

// An item of the list may be a getter that detaches a buffer, so all items are read before any address is
// fetched.
inline Arguments::Arguments(const Call& call, size_t listAt)
    : call_(call), listAt_(listAt < call.size() && call.isList(call[listAt]) ? listAt : 0) {
  if (listAt_ != 0) items_ = call.itemsOf(call[listAt]);
}

inline void Arguments::require(bool condition, const char* message) const {
  if (!condition) call_.throwRangeError(message);
}

inline uint64_t Arguments::integerBelow(Value value, uint64_t limit) const {
  const double x = call_.numberOf(value);
  require(x >= 0 && x < double(limit) && x == double(uint64_t(x)), "an integer is out of range");
  return uint64_t(x);
}

inline size_t Arguments::sizeBelow(Value value, uint64_t limit) const {
  const uint64_t integer = integerBelow(value, limit);
  require(integer == size_t(integer), "an integer is out of range");
  return size_t(integer);
}

inline Span Arguments::spanOf(Value array, Type type, Access access) const {
  const Extent extent = call_.extentOf(array);
  // An empty or detached array may have any address, null included.
  static uint64_t nowhere;
  if (extent.bytes == 0) return {type, &nowhere, 0};
  require(((extent.bytes | extent.address) & (widthOf(type) - 1)) == 0,
          "the memory is not aligned to the size of its elements");
  return {type, call_.borrow(array, extent, access), size_t(extent.bytes) / widthOf(type)};
}

inline Span Arguments::typed(Access access) {
  const Type type = Type(below(kTypeCount));
  const Span span = spanOf(next(), type, access);
  require(span.size <= kMaxLength, "the vector is too long");
  return span;
}

inline Column Arguments::column(Access access) {
  if (position_ + 1 != listAt_) return typed(access);
  const Type type = Type(below(kTypeCount));
  next();
  return columnOfList(type, access);
}

}  // namespace unboxed
