// The host that uses JavaScript's arrays where they lie. It also documents what every host provides.
#pragma once

#include <napi.h>

#include <vector>

#include "binding/access.h"
#include "runtime/context.h"

namespace unboxed {

// A JavaScript value. As a result, an empty one is `undefined`.
using Value = Napi::Value;

// One call from JavaScript. Whatever reads a value throws a TypeError if it is of another type.
class Call {
 public:
  Call(napi_env env, napi_callback_info info) : env_(env) {
    napi_get_cb_info(env, info, &size_, few_, nullptr, &data_);
    if (size_ <= kFew) return;
    many_.resize(size_);
    napi_get_cb_info(env, info, &size_, many_.data(), nullptr, nullptr);
  }

  Napi::Env env() const { return env_; }
  Context& context() const { return *static_cast<Context*>(data_); }

  size_t size() const { return size_; }
  // Past the last argument, `undefined`.
  Value operator[](size_t i) const {
    return i >= size_ ? env().Undefined() : Value(env_, i < kFew ? few_[i] : many_[i]);
  }

  bool isNull(Value value) const { return value.IsNull(); }
  bool isList(Value value) const { return value.IsArray(); }
  // This alone can run JavaScript, since an item may be a getter.
  std::vector<Value> itemsOf(Value list) const;
  double numberOf(Value value) const {
    double number;
    if (napi_get_value_double(env_, value, &number) != napi_ok) throwTypeError("expected a number");
    return number;
  }
  bool flagOf(Value value) const {
    bool flag;
    if (napi_get_value_bool(env_, value, &flag) != napi_ok) throwTypeError("expected a boolean");
    return flag;
  }
  Extent extentOf(Value array) const;
  // The memory of an array that is not empty, until the call ends.
  void* borrow(Value /*array*/, Extent extent, Access) const {
    return reinterpret_cast<void*>(extent.address);
  }

  Value number(double value) const { return Napi::Number::New(env(), value); }
  // From 128 bits in two's complement.
  Value bigint(uint64_t low, uint64_t high) const;

  [[noreturn]] void throwTypeError(const char* message) const;
  [[noreturn]] void throwRangeError(const char* message) const;

 private:
  // `Napi::CallbackInfo` would allocate for the eight arguments of a median.
  static constexpr size_t kFew = 8;

  const napi_env env_;
  void* data_ = nullptr;
  size_t size_ = kFew;
  napi_value few_[kFew];
  std::vector<napi_value> many_;
};

// The object that JavaScript finds the functions in.
class Module {
 public:
  using Entry = Value (*)(Context&, const Call&);

  Module(Napi::Object object, Context* context) : object_(object), context_(context) {}

  template <Entry kEntry>
  void add(const char* name) {
    add(name, enter<kEntry>);
  }

 private:
  Napi::Object object_;
  Context* context_;

  void add(const char* name, napi_callback callback);

  // Throws the current exception in JavaScript.
  static void passOnException(napi_env env);

  template <Entry kEntry>
  static napi_value enter(napi_env env, napi_callback_info info) {
    try {
      const Call call(env, info);
      return kEntry(call.context(), call);
    } catch (...) {
      passOnException(env);
      return nullptr;
    }
  }
};

}  // namespace unboxed
