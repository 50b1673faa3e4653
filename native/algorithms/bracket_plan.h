// Chooses, from a sample, the ranges of keys that very likely hold some ranks.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

#include "../scratch.h"
#include "select.h"
#include "source.h"

namespace unboxed {

template <class K>
struct Bracket {
  // The ranks of its ends among the samples. Rank 0 stands for the least possible key and the last for the
  // greatest, so that a bracket can reach past every sample.
  size_t firstSample, lastSample;
  Bounds<K> bounds;
  // Keys equal to an end are only counted, so duplicates take no room: this bounds those strictly inside.
  size_t capacity;
};

// Neighbouring brackets that are sieved from the input together, and only then told apart.
struct BracketGroup {
  size_t first, last;
};

template <class K>
class BracketPlan {
 public:
  std::vector<Bracket<K>> brackets;
  std::vector<BracketGroup> groups;

  // `ranks` ascend. Each bracket reaches `sigmas` standard deviations to either side of its ranks.
  BracketPlan(size_t n, const std::vector<size_t>& ranks, double sigmas) : n_(n) {
    // This many samples balance the cost of drawing them against that of selecting inside the brackets. Two
    // ranks are usually neighbours; more are usually spread out.
    const double root = std::cbrt(double(n));
    const double factor = ranks.size() <= 2 ? kSampleFactor : 1.6 * kSampleFactor;
    samples_ = size_t(factor * root * root) / kSampleRun * kSampleRun;
    for (size_t rank : ranks) {
      const double fraction = (double(rank) + 0.5) / double(n), expected = fraction * double(samples_);
      const double margin = sigmas * std::sqrt(expected * (1 - fraction)) + kBracketMargin;
      add(size_t(std::max(expected - margin, 0.0)), std::min(size_t(expected + margin) + 2, samples_ + 1));
    }
    for (Bracket<K>& bracket : brackets) {
      const double inside = double(bracket.lastSample - bracket.firstSample);
      bracket.capacity = size_t((inside + 1.5 * sigmas * std::sqrt(inside)) * double(n) / double(samples_));
    }
  }

  size_t capacity() const {
    size_t total = 0;
    for (const Bracket<K>& bracket : brackets) total += bracket.capacity;
    return total;
  }

  bool beatsCopying() const { return brackets.size() <= kMostBrackets && capacity() < n_; }

  // Sets the bounds of the brackets, and groups them.
  void sample(const Source<K>& source, Random& random) {
    Scratch<K> keys(samples_ + 2);
    keys[0] = kLeast<K>;
    source.sample(random, &keys[1], samples_);
    keys[samples_ + 1] = kGreatest<K>;

    size_t ends[2 * kMostBrackets], count = 0;
    for (const Bracket<K>& bracket : brackets) {
      ends[count++] = bracket.firstSample;
      ends[count++] = bracket.lastSample;
    }
    selectEach(source.context, keys.data(), samples_ + 2, ends, count);
    for (Bracket<K>& bracket : brackets) {
      // The maximum matters only if the call was cancelled, and the samples left in disorder.
      bracket.bounds = {keys[bracket.firstSample],
                        std::max(keys[bracket.firstSample], keys[bracket.lastSample])};
    }
    mergeDuplicates();
    group();
  }

 private:
  size_t n_, samples_;

  void add(size_t firstSample, size_t lastSample) {
    while (!brackets.empty() && firstSample <= brackets.back().lastSample) {
      firstSample = std::min(firstSample, brackets.back().firstSample);
      lastSample = std::max(lastSample, brackets.back().lastSample);
      brackets.pop_back();
    }
    brackets.push_back({firstSample, lastSample, {}, 0});
  }

  // A bracket of one key adds nothing to a neighbour that ends on that key.
  void mergeDuplicates() {
    for (size_t i = brackets.size() - 1; i > 0; i--) {
      Bracket<K>& left = brackets[i - 1];
      const Bracket<K>& right = brackets[i];
      if (left.bounds.high != right.bounds.low || (left.bounds.span() != 0 && right.bounds.span() != 0))
        continue;
      left = {left.firstSample,
              right.lastSample,
              {left.bounds.low, right.bounds.high},
              left.capacity + right.capacity};
      brackets.erase(brackets.begin() + ptrdiff_t(i));
    }
  }

  // A group costs a pass over the input, and then a pass over what that kept for each member.
  void group() {
    const auto cost = [&](size_t first, size_t last) {
      const size_t kept = brackets[last].lastSample - brackets[first].firstSample;
      return samples_ + (first == last ? 0 : (last - first + 1) * kept);
    };
    // From the top, where the quantiles that people ask for crowd together.
    for (size_t i = brackets.size(); i-- > 0;) {
      if (!groups.empty() && cost(i, groups.back().last) < cost(i, i) + cost(i + 1, groups.back().last)) {
        groups.back().first = i;
      } else {
        groups.push_back({i, i});
      }
    }
  }
};

}  // namespace unboxed
