// What JavaScript does for the core. lib/backend/wasm/instance.ts defines each function.
#pragma once

#include <cstddef>
#include <cstdint>

#define UNBOXED_IMPORT(name) __attribute__((import_module("host"), import_name(#name))) name

namespace unboxed {

// The position of a JavaScript value in a list that the host keeps for the call, and that begins with its
// arguments. A function that returns an empty one gives JavaScript `undefined`.
struct Value {
  int32_t position = -1;
};

namespace imported {

void UNBOXED_IMPORT(define)(const char* name, const void* entry);

bool UNBOXED_IMPORT(isNull)(int32_t value);
bool UNBOXED_IMPORT(isList)(int32_t value);
uint32_t UNBOXED_IMPORT(lengthOf)(int32_t list);
int32_t UNBOXED_IMPORT(itemOf)(int32_t list, uint32_t index);
double UNBOXED_IMPORT(numberOf)(int32_t value);
bool UNBOXED_IMPORT(flagOf)(int32_t value);
double UNBOXED_IMPORT(byteLengthOf)(int32_t array);
uint32_t UNBOXED_IMPORT(byteOffsetOf)(int32_t array);

void UNBOXED_IMPORT(copyIn)(int32_t array, size_t offset, size_t bytes, void* to);
void UNBOXED_IMPORT(copyOut)(int32_t array, const void* from);

int32_t UNBOXED_IMPORT(number)(double value);
int32_t UNBOXED_IMPORT(bigint)(uint64_t low, uint64_t high);

[[noreturn]] void UNBOXED_IMPORT(throwTypeError)(const char* message);
[[noreturn]] void UNBOXED_IMPORT(throwRangeError)(const char* message);

}  // namespace imported
}  // namespace unboxed
