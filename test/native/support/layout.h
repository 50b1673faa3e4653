// Some elements laid out as a column: cut into chunks, with nulls, a mask and omitted NaNs, all by chance.
#pragma once

#include <list>

#include "columns/column.h"
#include "test/native/support/patterns.h"

namespace unboxed::test {

class Layout {
 public:
  Layout(const Model& whole, Dice& dice) : isPresent(whole.size(), true), whole_(whole) {
    cut(dice);
    if (dice() % 2) mask(dice);
    omitsNans_ = dice() % 2;
    for (size_t i = 0; i < whole.size(); i++) {
      if (omitsNans_ && whole.isNan(whole.elements[i])) isPresent[i] = false;
      if (isPresent[i]) positions.push_back(i);
    }
  }
  Layout(const Layout&) = delete;
  Layout& operator=(const Layout&) = delete;

  std::vector<bool> isPresent;
  // Of the present elements.
  std::vector<size_t> positions;

  Column column() const { return Column(chunks_).where(mask_).omittingNans(omitsNans_); }

  // The present elements, as a clean vector.
  Model present() const {
    Elements elements;
    for (size_t position : positions) elements.push_back(whole_.elements[position]);
    return {whole_.type, elements};
  }

  // The mask, the bitmaps and the values, for a test that rewrites them.
  std::list<std::vector<uint8_t>>& buffers() { return buffers_; }

 private:
  const Model& whole_;
  std::list<std::vector<uint8_t>> buffers_;
  std::vector<Chunk> chunks_;
  const uint8_t* mask_ = nullptr;
  bool omitsNans_;

  // Each buffer is as short as it may be, so that a sanitizer sees a read past it.
  uint8_t* allocate(size_t bytes, Dice& dice) {
    return buffers_.emplace_back(std::max<size_t>(bytes, 1), uint8_t(dice())).data();
  }

  // Says of one element after another whether it stays: all, none, few, most or half, singly or in runs.
  static auto chances(Dice& dice) {
    constexpr size_t kPerMille[] = {1000, 0, 3, 997, 900, 900, 500, 500};
    const size_t share = kPerMille[dice() % std::size(kPerMille)], run = dice() % 4 ? 1 : dice() % 3000 + 1;
    return [&dice, share, run, i = size_t{0}, stays = true]() mutable {
      if (i++ % run == 0) stays = dice() % 1000 < share;
      return stays;
    };
  }

  void cut(Dice& dice) {
    const size_t n = whole_.size(), width = widthOf(whole_.type);
    const size_t longest = dice() % 3 ? std::max<size_t>(n >> dice() % 8, 2) : 1000 * (n + 1);
    const bool hasNulls = dice() % 2;
    for (size_t begin = 0; begin < n || chunks_.empty() || dice() % 8 == 0; begin = chunks_.back().end()) {
      const size_t size = std::min<size_t>(dice() % 8 ? dice() % longest : 0, n - begin);
      uint8_t* values = allocate(size * width, dice);
      for (size_t i = 0; i < size; i++) std::memcpy(values + i * width, &whole_.elements[begin + i], width);
      chunks_.push_back({begin, {whole_.type, values, size}});
      if (hasNulls && dice() % 4) addNulls(chunks_.back(), dice);
    }
  }

  void addNulls(Chunk& chunk, Dice& dice) {
    chunk.offset = dice() % 2 ? dice() % 200 : 0;
    uint8_t* bitmap = allocate((chunk.offset + chunk.values.size + 7) / 8, dice);
    auto stays = chances(dice);
    for (size_t i = 0, bit = chunk.offset; i < chunk.values.size; i++, bit++) {
      const bool isValid = isPresent[chunk.begin + i] = stays();
      bitmap[bit / 8] = uint8_t((bitmap[bit / 8] & ~(1 << bit % 8)) | isValid << bit % 8);
    }
    chunk.validity = bitmap;
  }

  // Any byte but zero is true.
  void mask(Dice& dice) {
    uint8_t* bytes = allocate(whole_.size(), dice);
    auto stays = chances(dice);
    for (size_t i = 0; i < whole_.size(); i++) {
      bytes[i] = stays() ? uint8_t(1 << dice() % 8) : 0;
      if (bytes[i] == 0) isPresent[i] = false;
    }
    mask_ = bytes;
  }
};

}  // namespace unboxed::test
