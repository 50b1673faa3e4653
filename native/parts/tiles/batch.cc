#include "parts/tiles/batch.h"

#include <cmath>
#include <numeric>

#include "columns/tuning.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {
namespace {

template <class Element>
void convert(const void* source, size_t n, int64_t* elements) {
  std::copy_n(static_cast<const Element*>(source), n, reinterpret_cast<double*>(elements));
}

void storeElements(Type type, const Block<int32_t>& block, int64_t* elements) {
  if (type == Type::kFloat32) return convert<float>(block.elements, block.count, elements);
  if (type == Type::kUint32) return convert<uint32_t>(block.elements, block.count, elements);
  convert<int32_t>(block.elements, block.count, elements);
}

void storeElements(Type, const Block<int64_t>& block, int64_t* elements) {
  std::copy_n(block.elements, block.count, elements);
}

constexpr size_t kNibbleBits = 4;

// For each pattern of four bits: how many are set before each one, where the set ones are, and their number.
struct NibbleTable {
  struct Row {
    uint32_t before[kNibbleBits] = {}, places[kNibbleBits] = {}, count = 0;
  } rows[1 << kNibbleBits];

  constexpr NibbleTable() {
    for (uint32_t bits = 0; bits < 1 << kNibbleBits; bits++) {
      Row& row = rows[bits];
      for (uint32_t place = 0; place < kNibbleBits; place++) {
        row.before[place] = row.count;
        if (bits >> place & 1) row.places[row.count++] = place;
      }
    }
  }
};

}  // namespace

void Batch::load(const Tile& tile) {
  tile_ = tile;
  nans_.clear();
  if (borrow()) return;
  if (widthOf(column_.type()) < 8) return copy<int32_t>();
  copy<int64_t>();
  if (!isFloat(column_.type())) narrowIntegers();
}

const double* Batch::gather(Span companion, ScratchBuffer<double>& room) const {
  if (companion.type == Type::kFloat64 && isWhole() && origins_ == nullptr)
    return companion.as<double>() + tile_.begin;
  const size_t n = values_.size;
  double* __restrict const gathered = room.reserve(n);
  withElementType(companion.type, [&](auto zero) {
    const auto* const given = companion.as<decltype(zero)>();
    for (size_t i = 0; i < n; i++) {
      // The positions of a group lie far apart, where the CPU cannot foresee them.
      if (origins_ != nullptr && i + kGatheredAhead < n)
        UNBOXED_PREFETCH_SECOND(reinterpret_cast<const char*>(given + positionOf(i + kGatheredAhead)));
      gathered[i] = double(given[positionOf(i)]);
    }
  });
  return gathered;
}

const double* Batch::copyFilled(double filler, ScratchBuffer<double>& room) const {
  const size_t n = tile_.end - tile_.begin;
  double* __restrict const elements = room.reserve(n);
  std::fill_n(elements, n, filler);
  const uint32_t* const offsets = offsets_.data();
  for (size_t i = 0; i < values_.size; i++) elements[offsets[i]] = values_.doubles()[i];
  return elements;
}

void Batch::countValues(EvenWindows windows, size_t minCount, double* __restrict counts) const {
  const uint32_t* const before = before_.data();
  const double least = double(minCount);
  for (size_t i = 0; i < windows.count; i++) {
    const double count = difference(before[i + windows.size], before[i]);
    counts[i] = count < least ? NAN : count;
  }
}

// Turns the bounds of each part from offsets in the tile into indices of values. It stops at the first part
// that may have to be skipped, and returns the number before that, which is usually all of them.
size_t Batch::mapUsualParts(Part* parts, size_t leastSize) const {
  if (hasPropagatingNans()) return 0;
  const size_t count = tile_.count;
  if (isWhole())
    return size_t(std::find_if(parts, parts + count, [=](Part part) { return part.size() < leastSize; }) -
                  parts);
  const uint32_t* const before = before_.data();
  for (size_t i = 0; i < count; i++) {
    const uint32_t begin = before[parts[i].begin], end = before[parts[i].end];
    if (end - begin < leastSize) return i;
    parts[i].begin = begin, parts[i].end = end;
  }
  return count;
}

// Uses the doubles of a plain vector where they are. Returns false if they must be copied after all.
bool Batch::borrow() {
  if (column_.type() != Type::kFloat64 || !column_.isPlain()) return false;
  const size_t n = tile_.end - tile_.begin;
  const int64_t* elements = column_.span().as<int64_t>() + tile_.begin;
  const SpecialDoubles found =
      dropsNans_ ? context_.simd->findSpecialDoubles(elements, n) : SpecialDoubles{false, true};
  values_ = {Type::kFloat64, elements, n, !found.hasNegativeZero};
  return !found.hasNan;
}

template <class K>
void Batch::copy() {
  int64_t* const elements = elements_.reserve(tile_.end - tile_.begin + kOutputSlack);
  values_ = {Type::kFloat64, elements, 0, dropsNans_};
  BlockRoom<K> room;
  for (size_t position = tile_.begin, count; position < tile_.end; position += count) {
    count = std::min(kBlock<K>, tile_.end - position);
    const Block<K> block = readBlock(context_, column_, position, count, room);
    storeElements(column_.type(), block, elements + values_.size);
    SpecialDoubles found = {false, false};
    if (dropsNans_ && isFloat(column_.type()))
      found = context_.simd->findSpecialDoubles(elements + values_.size, count);
    if (found.hasNegativeZero) values_.arePlain = false;
    if (block.present != nullptr || found.hasNan || values_.size != position - tile_.begin) {
      dropAbsent(block, found.hasNan);
    } else {
      values_.size += count;
    }
  }
}

// Compacts the elements of `block`, which have been stored after the values so far.
template <class K>
void Batch::dropAbsent(const Block<K>& block, bool hasNans) {
  const size_t first = block.position - tile_.begin;
  int64_t* const given = elements_.data() + values_.size;
  uint64_t kept[wordsFor(kBlock<K>)];
  setBits(kept, block.count);
  if (hasNans) context_.kernels<int64_t>().dropNans(given, block.count, kept);
  for (size_t word = 0; word < wordsFor(block.count); word++) {
    const size_t begin = word * kWordBits;
    const uint64_t present =
        block.present != nullptr ? block.present[word] : lowBits(std::min(kWordBits, block.count - begin));
    for (uint64_t nans = omitsNans_ ? 0 : present & ~kept[word]; nans != 0; nans &= nans - 1)
      nans_.push_back(uint32_t(first + begin + UNBOXED_LOWEST_BIT(nans)));
    kept[word] &= present;
  }
  mapValues(first, block.count, kept);
  values_.size +=
      context_.kernels<int64_t>().sievePresent(given, block.count, {}, {}, given, kCached, kept).kept;
}

// Extends `before_` and `offsets_` over the `count` elements from offset `first`, whose values are those that
// `kept` has a bit for.
void Batch::mapValues(size_t first, size_t count, const uint64_t* kept) {
  static constexpr NibbleTable kTable;
  const size_t room = tile_.end - tile_.begin + kNibbleBits;
  uint32_t *const before = before_.reserve(room), *const offsets = offsets_.reserve(room);
  uint32_t size = uint32_t(values_.size);
  if (size == first) {
    std::iota(before, before + first, 0);
    std::iota(offsets, offsets + first, 0);
  }
  for (size_t i = 0; i < count; i += kNibbleBits) {
    const NibbleTable::Row& row = kTable.rows[kept[i / kWordBits] >> i % kWordBits & 15];
    for (size_t j = 0; j < kNibbleBits; j++) before[first + i + j] = size + row.before[j];
    for (size_t j = 0; j < kNibbleBits; j++) offsets[size + j] = uint32_t(first + i) + row.places[j];
    size += row.count;
  }
  before[first + count] = size;
}

// Converts 64-bit integers to doubles if all lie within 2^52 of zero, where doubles hold both them and their
// differences.
void Batch::narrowIntegers() {
  int64_t* const elements = elements_.data();
  const size_t n = values_.size;
  const bool isSigned = column_.type() == Type::kInt64;
  const uint64_t lift = isSigned ? uint64_t{1} << 52 : 0;
  uint64_t bits = 0;
  for (size_t i = 0; i < n; i++) bits |= uint64_t(elements[i]) + lift;
  if (bits >> (isSigned ? 53 : 52) == 0) return convert<int64_t>(elements, n, elements);
  values_.type = column_.type();
  values_.arePlain = false;
}

}  // namespace unboxed::parts
