#include "arguments.h"

namespace unboxed {
namespace {

size_t bytesPerElement(Napi::Env env, napi_typedarray_type type) {
  switch (type) {
    case napi_int8_array:
    case napi_uint8_array:
      return 1;
    case napi_int16_array:
    case napi_uint16_array:
      return 2;
    case napi_int32_array:
    case napi_uint32_array:
    case napi_float32_array:
      return 4;
    case napi_float64_array:
    case napi_bigint64_array:
    case napi_biguint64_array:
      return 8;
    default:
      throw Napi::TypeError::New(env, "no kind of vector is stored in this type of array");
  }
}

}  // namespace

Span spanOf(Napi::Value value, Type type) {
  // Node-API leaves the type unset for an array that is newer than it, such as a Float16Array.
  napi_typedarray_type arrayType = napi_uint8_clamped_array;
  size_t length = 0;
  void* data = nullptr;
  // This also pins: V8 moves a tiny array off its heap when asked for the address.
  if (napi_get_typedarray_info(value.Env(), value, &arrayType, &length, &data, nullptr, nullptr) != napi_ok) {
    throw Napi::TypeError::New(value.Env(), "expected a typed array");
  }
  const size_t bytes = length * bytesPerElement(value.Env(), arrayType), width = widthOf(type);
  // An empty or detached array may have any address, null included.
  static uint64_t nowhere;
  if (bytes == 0) return {type, &nowhere, 0};
  if (((bytes | reinterpret_cast<uintptr_t>(data)) & (width - 1)) != 0) {
    throw Napi::RangeError::New(value.Env(), "the memory is not aligned to the size of its elements");
  }
  return {type, data, bytes / width};
}

void Arguments::require(bool condition, const char* message) const {
  if (!condition) throw Napi::RangeError::New(env(), message);
}

size_t Arguments::below(uint64_t limit) {
  double value;
  if (napi_get_value_double(env(), next(), &value) != napi_ok)
    throw Napi::TypeError::New(env(), "expected a number");
  require(value >= 0 && value < double(limit) && value == double(uint64_t(value)),
          "an integer is out of range");
  return size_t(value);
}

bool Arguments::flag() {
  bool value;
  if (napi_get_value_bool(env(), next(), &value) != napi_ok)
    throw Napi::TypeError::New(env(), "expected a boolean");
  return value;
}

Napi::Function Arguments::function() {
  const Napi::Value value = next();
  if (!value.IsFunction()) throw Napi::TypeError::New(env(), "expected a function");
  return value.As<Napi::Function>();
}

Span Arguments::typedSpan() {
  const Span typed = span(Type(below(kTypeCount)));
  require(typed.size <= kMaxLength, "the vector is too long");
  return typed;
}

std::vector<size_t> Arguments::ranks(size_t limit) {
  const Span given = span(Type::kUint32);
  // The copy is what is checked, since the array may be shared.
  std::vector<size_t> ranks(given.as<uint32_t>(), given.as<uint32_t>() + below(uint64_t{given.size} + 1));
  for (size_t rank : ranks) require(rank < limit, "a rank is out of range");
  return ranks;
}

Carry Arguments::carry(size_t size) {
  Carry columns;
  while (position_ < info_.Length()) {
    columns.push_back(typedSpan());
    require(columns.back().size == size, "a carried vector differs in length");
  }
  return columns;
}

}  // namespace unboxed
