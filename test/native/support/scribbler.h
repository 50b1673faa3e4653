#pragma once

#include <atomic>
#include <thread>

#include "test/native/support/patterns.h"

namespace unboxed::test {

// Rewrites a vector until it is destroyed: single elements, and long runs of one value.
class Scribbler {
 public:
  Scribbler(Span span, uint64_t seed) : thread_([=] { scribble(span, Dice(seed)); }) {}
  ~Scribbler() {
    stopped_ = true;
    thread_.join();
  }

 private:
  std::atomic<bool> stopped_{false};
  std::thread thread_;

  void scribble(Span span, Dice dice) const {
    withWord(span.type, [&](auto word) {
      volatile auto* words = span.as<decltype(word)>();
      while (!stopped_) {
        const auto value = decltype(word)(dice() % 2 ? dice() : edge(span.type, dice()));
        const size_t begin = dice() % span.size, end = dice() % 64 ? begin + 1 : span.size;
        for (size_t i = begin; i < end; i++) words[i] = value;
      }
    });
  }
};

}  // namespace unboxed::test
