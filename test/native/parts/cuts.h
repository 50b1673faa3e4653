// A cut drawn by chance, and the positions in each of its parts by the definition.
#pragma once

#include <memory>
#include <numeric>

#include "parts/cuts/cut.h"
#include "test/native/support/patterns.h"

namespace unboxed::test {

class AnyCut {
 public:
  AnyCut(size_t n, Dice& dice, bool slicesOnly = false) : n_(n) {
    void (AnyCut::*const makers[])(Dice&) = {&AnyCut::rows,    &AnyCut::segments, &AnyCut::groups,
                                             &AnyCut::rolling, &AnyCut::rolling,  &AnyCut::rollingBy};
    const size_t choice = dice() % (slicesOnly ? 3 : std::size(makers));
    if (choice >= 3 && dice() % 2) within = std::make_unique<AnyCut>(n, dice, true);
    (this->*makers[choice])(dice);
    if (within) name += ", within " + within->name;
  }
  AnyCut(const AnyCut&) = delete;
  AnyCut& operator=(const AnyCut&) = delete;

  parts::Cut cut;
  size_t count = 0, minCount = 0;
  std::string name;
  // The offsets, ids or times.
  std::vector<uint32_t> numbers;

  // The slices that windows stay within, or null.
  std::unique_ptr<AnyCut> within;

  std::optional<parts::Slices> asSlices() const {
    if (const auto* own = std::get_if<parts::Rows>(&cut)) return *own;
    if (const auto* own = std::get_if<parts::Segments>(&cut)) return *own;
    if (const auto* own = std::get_if<parts::Groups>(&cut)) return *own;
    return {};
  }

  // Returns the slice that holds a position, or else `count`.
  size_t sliceOf(size_t i) const {
    if (const auto* own = std::get_if<parts::Rows>(&cut)) return i / own->width;
    if (std::holds_alternative<parts::Groups>(cut)) return numbers[i];
    const size_t after = size_t(std::upper_bound(numbers.begin(), numbers.end(), i) - numbers.begin());
    return after == 0 ? count : after - 1;
  }

  bool isOutside(size_t part) const { return within && within->sliceOf(part) == within->count; }

  std::vector<size_t> positionsOf(size_t part) const {
    std::vector<size_t> candidates(n_), positions;
    std::iota(candidates.begin(), candidates.end(), 0);
    if (within) candidates = isOutside(part) ? positions : within->positionsOf(within->sliceOf(part));
    const size_t own = size_t(std::find(candidates.begin(), candidates.end(), part) - candidates.begin());
    const auto* const byCount = std::get_if<parts::Rolling>(&cut);
    for (size_t i = 0; i < candidates.size(); i++) {
      if (byCount ? i + byCount->before >= own && i <= own + byCount->after : holds(part, candidates[i]))
        positions.push_back(candidates[i]);
    }
    return positions;
  }

 private:
  const size_t n_;
  std::vector<float> floats_;

  std::optional<parts::Slices> slices() const { return within ? within->asSlices() : std::nullopt; }

  // Short as often as long, and sometimes longer than the column.
  size_t anyLength(Dice& dice) const {
    return 1 + (dice() % 2 ? dice() % (2 << dice() % 8) : dice() % (n_ + n_ / 4 + 1) >> dice() % 6);
  }

  Span span() {
    numbers.reserve(1);
    return {Type::kUint32, numbers.data(), numbers.size()};
  }

  void rows(Dice& dice) {
    size_t width = anyLength(dice);
    while (n_ % width != 0) width--;
    cut = parts::Rows{width}, count = n_ / width, name = "rows of " + std::to_string(width);
  }

  void segments(Dice& dice) {
    const size_t longest = anyLength(dice), shortest = dice() % 2 ? 0 : longest - longest / 8;
    numbers = {uint32_t(dice() % 4 ? 0 : dice() % (n_ + 1))};
    while (dice() % (4 * n_ + 2) != 0) {
      const size_t size = dice() % 200 ? shortest + dice() % (longest - shortest + 1) : anyLength(dice);
      if (numbers.back() + size > n_) break;
      numbers.push_back(uint32_t(numbers.back() + size));
    }
    cut = parts::Segments{span()}, count = numbers.size() - 1,
    name = "segments to " + std::to_string(longest);
  }

  void groups(Dice& dice) {
    count = std::min(n_, n_ / anyLength(dice) + 1);
    const bool isSkewed = dice() % 2;
    for (size_t i = 0; i < n_; i++) numbers.push_back(uint32_t(dice() % count >> isSkewed * (dice() % 16)));
    cut = parts::Groups{span(), count}, name = std::to_string(count) + " groups";
  }

  void rolling(Dice& dice) {
    const size_t size = anyLength(dice), before = dice() % 2 ? size - 1 : size / 2;
    minCount = dice() % 2 ? size : dice() % 2 ? dice() % 2 : dice() % size;
    cut = parts::Rolling{before, size - 1 - before, minCount, slices()}, count = n_;
    name = "windows of " + std::to_string(size) + ", at least " + std::to_string(minCount);
  }

  // Times are regular, random, or come in bursts.
  void rollingBy(Dice& dice) {
    const size_t style = dice() % 3, length = anyLength(dice), burst = anyLength(dice);
    // Each slice has a clock of its own, so times may fall from one slice to the next.
    std::vector<size_t> clocks(within ? within->count + 1 : 1);
    for (size_t i = 0; i < n_; i++) {
      size_t& time = clocks[within ? within->sliceOf(i) : 0];
      time += style == 0 ? 1 : style == 1 ? dice() % 3 : dice() % burst == 0 ? dice() % (2 * burst) : 0;
      numbers.push_back(uint32_t(time));
    }
    floats_.assign(numbers.begin(), numbers.end());
    const Span times = n_ > 0 && dice() % 2 ? Span{Type::kFloat32, floats_.data(), n_} : span();
    const bool closedLeft = dice() % 2, closedRight = dice() % 2;
    minCount = dice() % 4 ? dice() % 2 : dice() % (length + 1);
    cut = parts::RollingBy{times,    double(length), length - !closedLeft, closedLeft, closedRight,
                           minCount, slices()};
    count = n_, name = "a span of " + std::to_string(length) + ", times of style " + std::to_string(style);
  }

  bool holds(size_t part, size_t i) const {
    if (const auto* own = std::get_if<parts::Rows>(&cut)) return i / own->width == part;
    if (std::holds_alternative<parts::Segments>(cut)) return i >= numbers[part] && i < numbers[part + 1];
    if (std::holds_alternative<parts::Groups>(cut)) return numbers[i] == part;
    const auto& own = std::get<parts::RollingBy>(cut);
    const double age = double(numbers[part]) - double(numbers[i]);
    return (own.closedRight ? age >= 0 : age > 0) && (own.closedLeft ? age <= own.span : age < own.span);
  }
};

}  // namespace unboxed::test
