// A sum of doubles without any rounding: one fixed-point number as wide as their whole range (Kulisch's
// accumulator). Each limb has spare bits, so carries wait for many additions (Neal 2015).
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>

#include "base/numbers.h"

namespace unboxed {

// A sum may have fewer than 2^32 terms, not counting those that have been taken out again by adding their
// negations.
class ExactSum {
 public:
  static constexpr size_t kMostAtOnce = 2048;

  void add(double x) {
    const uint64_t bits = bitCast<uint64_t>(x), exponent = bits >> 52 & 0x7FF;
    if (exponent == 0x7FF) {
      nonFinite_ += x;
      return;
    }
    const uint64_t isNormal = exponent != 0, digits = (bits & 0xFFFFFFFFFFFFF) | isNormal << 52;
    const size_t place = size_t(exponent - isNormal + kGuardBits), shift = place % kLimbBits;
    const int64_t sign = 1 - 2 * int64_t(bits >> 63);
    limbs_[place / kLimbBits] += sign * int64_t(digits << shift & kLimbMask);
    limbs_[place / kLimbBits + 1] += sign * int64_t(digits >> (kLimbBits - shift));
    if (++pending_ == kMostPending) carry();
  }

  // Adds up to `kMostAtOnce` terms. Most doubles lie within a few orders of their neighbours, so rounding to
  // two fixed places cuts each into pieces that add up exactly in vector registers (Rump, Ogita and Oishi
  // 2008).
  void add(const double* terms, size_t n) {
    // Adding 1.5 * 2^(place + 52) rounds a term below 2^(place + 51) to a multiple of 2^place.
    const int upperPlace = std::max(exponentAbove(terms, n) - 51, -1074 + 51), lowerPlace = upperPlace - 51;
    if (upperPlace > 900) return addEach(terms, n);
    const double coarse = std::ldexp(1.5, upperPlace + 52), fine = std::ldexp(1.5, lowerPlace + 52);
    double rests[kMostAtOnce];
    uint64_t uppers = 0, lowers = 0, anyRest = 0;
    for (size_t i = 0; i < n; i++) {
      const double upper = terms[i] + coarse, rest = terms[i] - (upper - coarse), lower = rest + fine;
      rests[i] = rest - (lower - fine);
      uppers += bitCast<uint64_t>(upper), lowers += bitCast<uint64_t>(lower);
      anyRest |= bitCast<uint64_t>(rests[i]);
    }
    addMultiple(int64_t(uppers - n * bitCast<uint64_t>(coarse)), upperPlace);
    addMultiple(int64_t(lowers - n * bitCast<uint64_t>(fine)), lowerPlace);
    if (anyRest << 1 != 0) addEach(rests, n);
  }

  void add(ExactSum other) {
    other.carry();
    carry();
    for (size_t i = 0; i < kLimbs; i++) limbs_[i] += other.limbs_[i];
    nonFinite_ += other.nonFinite_;
  }

  bool isNan() const { return std::isnan(nonFinite_); }

  // Returns the nearest double to the sum over `divisor`, which is not 0. A tie goes to the even one.
  double rounded(uint32_t divisor = 1) const {
    if (nonFinite_ != 0) return nonFinite_;
    ExactSum magnitude = *this;
    magnitude.carry();
    const bool isNegative = magnitude.limbs_[kLimbs - 1] < 0;
    if (isNegative) magnitude.negate();
    if (divisor > 1) magnitude.divide(divisor);
    return isNegative ? -magnitude.nearest() : magnitude.nearest();
  }

 private:
  static constexpr size_t kLimbBits = 32;
  static constexpr uint64_t kLimbMask = 0xFFFFFFFF;
  // These bits lie below the least subnormal, 2^-1074, and decide how a quotient is rounded.
  static constexpr size_t kGuardBits = 32;
  // Doubles span 2098 bits. A sum of them needs 32 more, and one for its sign.
  static constexpr size_t kLimbs = (kGuardBits + 2098 + 33) / kLimbBits + 1;
  // This many additions cannot overflow a limb, since each adds less than 2^52 to it.
  static constexpr int kMostPending = 2000;

  int64_t limbs_[kLimbs] = {};
  int pending_ = 0;
  double nonFinite_ = 0;

  // Returns the exponent of a power of two that exceeds every term in size.
  static int exponentAbove(const double* terms, size_t n) {
    int32_t greatest = 0;
    for (size_t i = 0; i < n; i++)
      greatest = std::max(greatest, int32_t(bitCast<uint64_t>(terms[i]) >> 52 & 0x7FF));
    return greatest - 1022;
  }

  void addEach(const double* terms, size_t n) {
    for (size_t i = 0; i < n; i++) add(terms[i]);
  }

  void addMultiple(int64_t multiple, int place) {
    add(std::ldexp(double(multiple >> 32), place + 32));
    add(std::ldexp(double(uint32_t(multiple)), place));
  }

  // Leaves every limb but the last from 0 to below 2^32.
  void carry() {
    for (size_t i = 0; i + 1 < kLimbs; i++) {
      limbs_[i + 1] += limbs_[i] >> kLimbBits;
      limbs_[i] &= int64_t{kLimbMask};
    }
    pending_ = 0;
  }

  void negate() {
    for (int64_t& limb : limbs_) limb = -limb;
    carry();
  }

  // A remainder sets the lowest bit, so that an inexact quotient never looks like a tie.
  void divide(uint32_t divisor) {
    uint64_t remainder = 0;
    for (size_t i = kLimbs; i-- > 0;) {
      const uint64_t dividend = remainder << kLimbBits | uint64_t(limbs_[i]);
      if (dividend == 0) continue;
      limbs_[i] = int64_t(dividend / divisor);
      remainder = dividend % divisor;
    }
    limbs_[0] |= remainder != 0;
  }

  uint64_t limbAt(size_t i) const { return i < kLimbs ? uint64_t(limbs_[i]) : 0; }

  // Rounds a sum that has been carried, and is not negative.
  double nearest() const {
    size_t top = kLimbs - 1;
    while (top > 0 && limbs_[top] == 0) top--;
    size_t length = top * kLimbBits;
    for (uint64_t limb = limbAt(top); limb != 0; limb >>= 1) length++;

    // `bits` gets the bit that is worth half of the result's last place, and the 53 above it.
    const size_t half = std::max(length, kGuardBits + 53) - 54, i = half / kLimbBits,
                 shift = half % kLimbBits;
    const uint64_t bits = limbAt(i) >> shift | (limbAt(i + 1) | limbAt(i + 2) << kLimbBits)
                                                   << (kLimbBits - shift);
    const bool hasMore = (limbAt(i) & ((uint64_t{1} << shift) - 1)) != 0 ||
                         std::any_of(limbs_, limbs_ + i, [](int64_t limb) { return limb != 0; });
    const uint64_t digits = bits / 2 + (bits % 2 == 1 && (hasMore || bits / 2 % 2 == 1));
    return std::ldexp(double(digits), int(half + 1 - kGuardBits) - 1074);
  }
};

}  // namespace unboxed
