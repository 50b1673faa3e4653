#pragma once

#include <cstdio>
#include <cstdlib>
#include <string>

namespace unboxed::test {

// What is being tested, for the message of a check that fails.
inline thread_local std::string subject;

// Aborts, as a sanitizer does, so that the fuzzer saves the input.
[[noreturn]] inline void fail(const char* file, int line, const char* condition) {
  std::fprintf(stderr, "%s:%d: %s is false\n  for %s\n", file, line, condition, subject.c_str());
  std::abort();
}

}  // namespace unboxed::test

#define CHECK(condition) ((condition) ? void() : unboxed::test::fail(__FILE__, __LINE__, #condition))
