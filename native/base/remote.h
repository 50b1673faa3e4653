// Functions that read memory which may lie outside the core's own.
//
// WebAssembly cannot address JavaScript's arrays. An array that is streamed gets a remote address, above all
// of the core's memory: arithmetic on it works, and to read it other than through these functions traps. On
// other hosts nothing is remote, and they compile to plain reads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>

namespace unboxed {

#ifdef __wasm__
// The linker is told that the module's memory ends at this address.
constexpr uintptr_t kFirstRemoteAddress = uintptr_t{1} << 31;

inline bool isRemote(const void* address) {
  return reinterpret_cast<uintptr_t>(address) >= kFirstRemoteAddress;
}

// Copies as `memmove` does, from a local or a remote address. binding/wasm/host.cc defines it.
void fetch(void* to, const void* from, size_t bytes);
#else
constexpr bool isRemote(const void*) { return false; }

inline void fetch(void* to, const void* from, size_t bytes) { std::memmove(to, from, bytes); }
#endif

// Returns `elements`, or if they are remote, a copy of `count` of them in `room`.
template <class T>
const T* reach(const T* elements, size_t count, T* room) {
  if (!isRemote(elements)) return elements;
  fetch(room, elements, count * sizeof(T));
  return room;
}

// Reads one element from a local or a remote address.
template <class T>
T peek(const T* element) {
  T room;
  return *reach(element, 1, &room);
}

}  // namespace unboxed
