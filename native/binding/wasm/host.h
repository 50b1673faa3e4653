// The host that copies JavaScript's arrays in and out. node/host.h documents what it provides.
//
// There are no C++ exceptions here. An error is thrown by JavaScript, through our frames, so no destructor
// runs and no array is written back; what leaks is freed when JavaScript drops the instance.
#pragma once

#include <vector>

#include "base/scratch.h"
#include "binding/access.h"
#include "binding/wasm/imports.h"
#include "runtime/context.h"

namespace unboxed {

class Call {
 public:
  explicit Call(size_t size) : size_(size) {}

  size_t size() const { return size_; }
  Value operator[](size_t i) const { return i < size_ ? Value{int32_t(i)} : Value{}; }

  bool isNull(Value value) const { return imported::isNull(value.position); }
  bool isList(Value value) const { return imported::isList(value.position); }
  std::vector<Value> itemsOf(Value list) const;
  double numberOf(Value value) const { return imported::numberOf(value.position); }
  bool flagOf(Value value) const { return imported::flagOf(value.position); }
  Extent extentOf(Value array) const;
  void* borrow(Value array, Extent extent, Access access) const;

  Value number(double value) const { return {imported::number(value)}; }
  Value bigint(uint64_t low, uint64_t high) const { return {imported::bigint(low, high)}; }

  [[noreturn]] void throwTypeError(const char* message) const { imported::throwTypeError(message); }
  [[noreturn]] void throwRangeError(const char* message) const { imported::throwRangeError(message); }

  // Ends a call that has succeeded, by copying back the arrays that it may have written to.
  void writeBack() const;

 private:
  struct Copy {
    Value array;
    Access access;
    ScratchMemory memory;
  };

  const size_t size_;
  mutable std::vector<Copy> copies_;
};

class Module {
 public:
  using Entry = Value (*)(Context&, const Call&);

  template <Entry kEntry>
  void add(const char* name) {
    imported::define(name, reinterpret_cast<const void*>(kEntry));
  }
};

// Forgets the arrays that the last call streamed.
void closeStreams();

}  // namespace unboxed
