#include "binding/wasm/host.h"

#include <algorithm>

#include "base/remote.h"

namespace unboxed {
namespace {

// An array shorter than this is copied whole, because each read of a streamed array is a call of JavaScript.
constexpr size_t kStreamFromBytes = 64 << 10;

// A stream is an array that has been given the remote addresses from `begin` to before `end`.
struct Stream {
  Value array;
  uintptr_t begin, end;
};

// The streams of the current call, in ascending order of address.
[[clang::no_destroy]] std::vector<Stream> streams;

void* openStream(Value array, uint64_t bytes) {
  constexpr uint64_t kAlignment = 8;
  const uintptr_t begin = streams.empty() ? kFirstRemoteAddress : streams.back().end;
  const uint64_t end = (begin + bytes + kAlignment - 1) / kAlignment * kAlignment;
  if (end > UINTPTR_MAX) imported::throwRangeError(kOutOfMemory);
  streams.push_back({array, begin, uintptr_t(end)});
  return reinterpret_cast<void*>(begin);
}

}  // namespace

void closeStreams() { streams.clear(); }

void fetch(void* to, const void* from, size_t bytes) {
  if (bytes == 0) return;
  if (!isRemote(from)) return void(std::memmove(to, from, bytes));
  const uintptr_t address = reinterpret_cast<uintptr_t>(from);
  const Stream& stream = *std::partition_point(streams.begin(), streams.end(),
                                               [=](const Stream& s) { return s.end <= address; });
  imported::copyIn(stream.array.position, address - stream.begin, bytes, to);
}

std::vector<Value> Call::itemsOf(Value list) const {
  std::vector<Value> items;
  for (uint32_t i = 0, length = imported::lengthOf(list.position); i < length; i++)
    items.push_back({imported::itemOf(list.position, i)});
  return items;
}

Extent Call::extentOf(Value array) const {
  const uint64_t bytes = uint64_t(imported::byteLengthOf(array.position));
  return {imported::byteOffsetOf(array.position), bytes};
}

void* Call::borrow(Value array, Extent extent, Access access) const {
  if (access == Access::kStream && extent.bytes >= kStreamFromBytes) return openStream(array, extent.bytes);
  if (extent.bytes >= kFirstRemoteAddress) throwRangeError(kOutOfMemory);
  copies_.push_back({array, access, ScratchMemory(size_t(extent.bytes), 1)});
  void* copy = copies_.back().memory.data();
  imported::copyIn(array.position, 0, size_t(extent.bytes), copy);
  return copy;
}

void Call::writeBack() const {
  for (const Copy& copy : copies_) {
    if (copy.access == Access::kReadAndWrite) imported::copyOut(copy.array.position, copy.memory.data());
  }
}

}  // namespace unboxed
