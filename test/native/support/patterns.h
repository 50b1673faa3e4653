// Inputs as bits, so that they hold what JavaScript cannot easily write: NaNs of any payload, and the keys
// that kernels pad with.
#pragma once

#include <limits>
#include <random>

#include "test/native/support/model.h"

namespace unboxed::test {

using Dice = std::mt19937_64;

// Keeps the bytes that `type` has.
inline Bits truncated(Type type, Bits bits) { return bits & ~Bits{0} >> (64 - 8 * widthOf(type)); }

// The ends of each range and their neighbours: of the integers, and of the zeros, infinities and NaNs.
inline Bits edge(Type type, uint64_t choice) {
  const Bits sign = Bits{1} << (8 * widthOf(type) - 1);
  const Bits infinity = type == Type::kFloat32 ? bitsOf(HUGE_VALF) : bitsOf(HUGE_VAL);
  const Bits centre = (choice & 1 ? sign : 0) | (choice & 2 && isFloat(type) ? infinity : 0);
  return truncated(type, centre + choice / 4 % 5 - 2);
}

// `x`, wrapped or rounded to `type`.
inline Bits number(Type type, int64_t x) {
  return withValueType(type, [x](auto zero) { return bitsOf(decltype(zero)(x)); });
}

struct Draw {
  Type type;
  size_t n;
  Dice& dice;
  // The same for all elements of an input.
  Bits salt;

  Bits any() const { return truncated(type, dice()); }
  Bits near(uint64_t offset) const { return truncated(type, salt + offset); }
  // Rises with `i` from 0 to `n`, through all that a signed type of this width holds.
  Bits rising(size_t i) const {
    const bool isSigned = type != Type::kUint8 && type != Type::kUint16 && type != Type::kUint32;
    const double share = double(i) / double(n + 1) - (isSigned && type != Type::kUint64 ? 0.5 : 0);
    return number(type, int64_t(std::ldexp(share, int(8 * widthOf(type)) - 1)));
  }
};

struct Pattern {
  const char* name;
  Bits (*at)(const Draw& draw, size_t i);

  Elements operator()(Type type, size_t n, Dice& dice) const {
    const Draw draw = {type, n, dice, dice()};
    Elements elements(n);
    for (size_t i = 0; i < n; i++) elements[i] = at(draw, i);
    return elements;
  }
};

inline constexpr Pattern kPatterns[] = {
    {"random", [](const Draw& d, size_t) { return d.any(); }},
    {"sorted", [](const Draw& d, size_t i) { return d.rising(i); }},
    {"reversed", [](const Draw& d, size_t i) { return d.rising(d.n - i); }},
    {"organ-pipe", [](const Draw& d, size_t i) { return d.rising(2 * std::min(i, d.n - i)); }},
    {"sorted-but-one", [](const Draw& d, size_t i) { return i == d.salt % d.n ? d.any() : d.rising(i); }},
    {"all-equal", [](const Draw& d, size_t) { return d.near(0); }},
    {"few-distinct", [](const Draw& d, size_t) { return d.near(d.dice() % 5 * d.salt); }},
    {"zipf", [](const Draw& d, size_t) { return number(d.type, int64_t(d.n / (d.dice() % d.n + 1))); }},
    // Either side of what fits 32 bits.
    {"narrow",
     [](const Draw& d, size_t) { return d.near(d.dice() % 9 * (1 << 29) - d.salt % 2 * (d.dice() % 2)); }},
    // Close together, with outliers: an argsort cannot tell them apart by their leading bits.
    {"clustered", [](const Draw& d, size_t i) { return i % 50 == 0 ? d.any() : d.near(d.dice() % d.n); }},
    // Evenly spread bursts, from nearly all of one key to tens of keys, that differ only in their last bits.
    {"bursts",
     [](const Draw& d, size_t) {
       const size_t bursts = (16 * d.n >> d.salt % 10) + 1;
       return d.near((d.dice() % bursts * ((Bits{1} << 52) / bursts)) + d.dice() % 16);
     }},
    {"edges", [](const Draw& d, size_t) { return edge(d.type, d.dice()); }},
    {"buried-edges",
     [](const Draw& d, size_t i) { return d.dice() % 40 ? d.rising(i) : edge(d.type, d.dice()); }},
};

}  // namespace unboxed::test
