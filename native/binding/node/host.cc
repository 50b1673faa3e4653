#include "binding/node/host.h"

#include <new>

namespace unboxed {
namespace {

// Returns 0 if no kind of vector is stored in such an array.
size_t bytesPerElement(napi_typedarray_type type) {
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
      return 0;
  }
}

}  // namespace

// This throws at the first hole, so that a sparse array costs no more than it holds.
std::vector<Value> Call::itemsOf(Value list) const {
  const Napi::Array array = list.As<Napi::Array>();
  std::vector<Value> items;
  for (uint32_t i = 0, length = array.Length(); i < length; i++) {
    items.push_back(array.Get(i));
    if (items.back().IsUndefined()) throwTypeError("expected a list without holes");
  }
  return items;
}

Extent Call::extentOf(Value array) const {
  // Node-API leaves the type unset for an array that is newer than it, such as a Float16Array.
  napi_typedarray_type type = napi_uint8_clamped_array;
  size_t length = 0;
  void* data = nullptr;
  // This call also pins the array: V8 moves a tiny array off its heap when asked for the address.
  if (napi_get_typedarray_info(env(), array, &type, &length, &data, nullptr, nullptr) != napi_ok)
    throwTypeError("expected a typed array");
  const size_t width = bytesPerElement(type);
  if (width == 0) throwTypeError("no kind of vector is stored in this type of array");
  return {reinterpret_cast<uintptr_t>(data), uint64_t{length} * width};
}

Value Call::bigint(uint64_t low, uint64_t high) const {
  const bool negative = high >> 63 != 0;
  const uint64_t magnitude[] = {negative ? 0 - low : low, negative ? ~high + (low == 0) : high};
  return Napi::BigInt::New(env(), negative, 2, magnitude);
}

void Call::throwTypeError(const char* message) const { throw Napi::TypeError::New(env(), message); }

void Call::throwRangeError(const char* message) const { throw Napi::RangeError::New(env(), message); }

void Module::add(const char* name, napi_callback callback) {
  napi_value function;
  if (napi_create_function(object_.Env(), name, NAPI_AUTO_LENGTH, callback, context_, &function) != napi_ok)
    throw Napi::Error::New(object_.Env());
  object_.Set(name, function);
}

void Module::passOnException(napi_env env) {
  try {
    throw;
  } catch (const Napi::Error& error) {
    error.ThrowAsJavaScriptException();
  } catch (const std::bad_alloc&) {
    napi_throw_range_error(env, nullptr, kOutOfMemory);
  } catch (const std::exception& error) {
    napi_throw_error(env, nullptr, error.what());
  }
}

}  // namespace unboxed
