// Reads and checks the arguments of a call. lib/ has already given the friendly errors; these checks are the
// ones that keep memory safe, whoever calls.
//
// Nothing here runs JavaScript, so no buffer can be detached between fetching its address and using it.
#pragma once

#include <napi.h>

#include <vector>

#include "../operations.h"

namespace unboxed {

// The memory of a typed array of any type, as elements of `type`.
Span spanOf(Napi::Value value, Type type);

class Arguments {
 public:
  explicit Arguments(const Napi::CallbackInfo& info) : info_(info) {}

  Napi::Env env() const { return info_.Env(); }

  // Each of these takes the next argument, or the next few.
  Napi::Value next() { return info_[position_++]; }
  // An integer less than `limit`.
  size_t below(uint64_t limit);
  bool flag();
  Napi::Function function();
  Span span(Type type) { return spanOf(next(), type); }
  // A type, then an array.
  Span typedSpan();
  // An array of ranks less than `limit`, then how many of them count.
  std::vector<size_t> ranks(size_t limit);
  // All the rest, as typed spans of `size` elements.
  Carry carry(size_t size);

  // Throws a RangeError unless `condition` holds.
  void require(bool condition, const char* message) const;

 private:
  const Napi::CallbackInfo& info_;
  size_t position_ = 0;
};

}  // namespace unboxed
