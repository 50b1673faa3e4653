// A cut drawn by chance, and the positions in each of its parts by the definition.
#pragma once

#include "parts/cuts/cut.h"
#include "test/native/support/patterns.h"

namespace unboxed::test {

class AnyCut {
 public:
  AnyCut(size_t n, Dice& dice) : n_(n) {
    void (AnyCut::*const makers[])(Dice&) = {&AnyCut::rows,    &AnyCut::segments, &AnyCut::groups,
                                             &AnyCut::rolling, &AnyCut::rolling,  &AnyCut::rollingBy};
    (this->*makers[dice() % std::size(makers)])(dice);
  }
  AnyCut(const AnyCut&) = delete;
  AnyCut& operator=(const AnyCut&) = delete;

  parts::Cut cut;
  size_t count = 0, minCount = 0;
  std::string name;
  // The offsets, ids or times.
  std::vector<uint32_t> numbers;

  std::vector<size_t> positionsOf(size_t part) const {
    std::vector<size_t> positions;
    for (size_t i = 0; i < n_; i++) {
      if (holds(part, i)) positions.push_back(i);
    }
    return positions;
  }

 private:
  const size_t n_;
  std::vector<float> floats_;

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
    cut = parts::Rolling{before, size - 1 - before, minCount}, count = n_;
    name = "windows of " + std::to_string(size) + ", at least " + std::to_string(minCount);
  }

  // Times are regular, random, or come in bursts.
  void rollingBy(Dice& dice) {
    const size_t style = dice() % 3, length = anyLength(dice), burst = anyLength(dice);
    for (size_t i = 0, time = 0; i < n_; i++) {
      time += style == 0 ? 1 : style == 1 ? dice() % 3 : dice() % burst == 0 ? dice() % (2 * burst) : 0;
      numbers.push_back(uint32_t(time));
    }
    floats_.assign(numbers.begin(), numbers.end());
    const Span times = n_ > 0 && dice() % 2 ? Span{Type::kFloat32, floats_.data(), n_} : span();
    const bool closedLeft = dice() % 2, closedRight = dice() % 2;
    minCount = dice() % 4 ? dice() % 2 : dice() % (length + 1);
    cut = parts::RollingBy{times, double(length), length - !closedLeft, closedLeft, closedRight, minCount};
    count = n_, name = "a span of " + std::to_string(length) + ", times of style " + std::to_string(style);
  }

  bool holds(size_t part, size_t i) const {
    if (const auto* own = std::get_if<parts::Rows>(&cut)) return i / own->width == part;
    if (std::holds_alternative<parts::Segments>(cut)) return i >= numbers[part] && i < numbers[part + 1];
    if (std::holds_alternative<parts::Groups>(cut)) return numbers[i] == part;
    if (const auto* own = std::get_if<parts::Rolling>(&cut))
      return i + own->before >= part && i <= part + own->after;
    const auto& own = std::get<parts::RollingBy>(cut);
    const double age = double(numbers[part]) - double(numbers[i]);
    return (own.closedRight ? age >= 0 : age > 0) && (own.closedLeft ? age <= own.span : age < own.span);
  }
};

}  // namespace unboxed::test
