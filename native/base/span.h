// The untyped view of a vector that crosses from the binding into the core.
#pragma once

#include <cstddef>
#include <cstdint>

namespace unboxed {

// The values are those of `NativeType` in lib/backend/cells.ts.
enum class Type { kInt8, kUint8, kInt16, kUint16, kInt32, kUint32, kFloat32, kInt64, kUint64, kFloat64 };
constexpr int kTypeCount = 10;

constexpr size_t widthOf(Type type) {
  return type <= Type::kUint8 ? 1 : type <= Type::kUint16 ? 2 : type <= Type::kFloat32 ? 4 : 8;
}

constexpr bool isFloat(Type type) { return type == Type::kFloat32 || type == Type::kFloat64; }

// A vector or column is no longer than this, so that a position fits 32 bits.
constexpr size_t kMaxLength = UINT32_MAX;

// `data` is aligned to the width of `type`. Another thread may rewrite the elements at any time, so no
// bound or loop may rest on reading the same value twice.
struct Span {
  Type type;
  void* data;
  size_t size;

  size_t bytes() const { return size * widthOf(type); }

  template <class T>
  T* as() const {
    return static_cast<T*>(data);
  }

  Span slice(size_t begin, size_t count) const { return {type, as<char>() + begin * widthOf(type), count}; }
};

// Calls `f` with a zero of the unsigned type that is as wide as `type`.
template <class F>
auto withWord(Type type, F f) {
  switch (widthOf(type)) {
    case 1:
      return f(uint8_t{});
    case 2:
      return f(uint16_t{});
    case 4:
      return f(uint32_t{});
    default:
      return f(uint64_t{});
  }
}

// Calls `f` with a zero of the C++ type of an element.
template <class F>
auto withElementType(Type type, const F& f) {
  if (type == Type::kInt8) return f(int8_t{});
  if (type == Type::kUint8) return f(uint8_t{});
  if (type == Type::kInt16) return f(int16_t{});
  if (type == Type::kUint16) return f(uint16_t{});
  if (type == Type::kInt32) return f(int32_t{});
  if (type == Type::kUint32) return f(uint32_t{});
  if (type == Type::kInt64) return f(int64_t{});
  if (type == Type::kUint64) return f(uint64_t{});
  return type == Type::kFloat32 ? f(float{}) : f(double{});
}

}  // namespace unboxed
