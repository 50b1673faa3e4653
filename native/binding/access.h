// The terms in which the binding and a host speak of a JavaScript typed array.
#pragma once

#include <cstdint>

namespace unboxed {

// Where the bytes of a typed array lie.
struct Extent {
  // In a host whose arrays have no address, this is the offset in the buffer.
  uintptr_t address;
  uint64_t bytes;
};

// How a call uses an array. This matters only to a host that must copy the array.
enum class Access {
  // The call reads the array only through the functions of base/remote.h, so it needs no copy.
  kStream,
  kRead,
  kReadAndWrite,
};

constexpr const char* kOutOfMemory = "out of memory for scratch space";

}  // namespace unboxed
