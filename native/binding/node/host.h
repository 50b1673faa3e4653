// The host that uses JavaScript's arrays where they lie. It also documents what every host provides.
#pragma once

#include <napi.h>

#include <vector>

#include "binding/access.h"
#include "runtime/context.h"

namespace unboxed {

// A JavaScript value. A function that returns an empty one gives JavaScript `undefined`.
using Value = Napi::Value;

// One call from JavaScript. Each method that reads a value throws a TypeError if the value is of another
// type.
class Call {
 public:
  Call(napi_env env, napi_callback_info info) : env_(env) {
    napi_get_cb_info(env, info, &size_, inline_, nullptr, &data_);
    if (size_ <= kInlineArguments) return;
    all_.resize(size_);
    napi_get_cb_info(env, info, &size_, all_.data(), nullptr, nullptr);
  }

  Napi::Env env() const { return env_; }
  Context& context() const { return *static_cast<Context*>(data_); }

  size_t size() const { return size_; }
  // An argument past the last is `undefined`.
  Value operator[](size_t i) const {
    return i >= size_ ? env().Undefined() : Value(env_, i < kInlineArguments ? inline_[i] : all_[i]);
  }

  bool isNull(Value value) const { return value.IsNull(); }
  bool isList(Value value) const { return value.IsArray(); }
  // Only this method can run JavaScript, since an item may be a getter.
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
  // Returns the memory of an array that is not empty. It is valid until the call ends.
  void* borrow(Value /*array*/, Extent extent, Access) const {
    return reinterpret_cast<void*>(extent.address);
  }

  Value number(double value) const { return Napi::Number::New(env(), value); }
  // Makes a bigint from 128 bits in two's complement.
  Value bigint(uint64_t low, uint64_t high) const;

  [[noreturn]] void throwTypeError(const char* message) const;
  [[noreturn]] void throwRangeError(const char* message) const;

 private:
  // A call holds up to this many arguments without allocating. `Napi::CallbackInfo` holds fewer than the
  // eight of a median.
  static constexpr size_t kInlineArguments = 8;

  const napi_env env_;
  void* data_ = nullptr;
  size_t size_ = kInlineArguments;
  napi_value inline_[kInlineArguments];
  std::vector<napi_value> all_;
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
