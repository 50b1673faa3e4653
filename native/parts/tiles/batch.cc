#include "parts/tiles/batch.h"

#include <cmath>
#include <numeric>

#include "columns/tuning.h"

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

}  // namespace

void Batch::load(const Tile& tile) {
  tile_ = tile;
  nans_.clear();
  if (borrow()) return;
  if (widthOf(column_.type()) < 8) return copy<int32_t>();
  copy<int64_t>();
  if (!isFloat(column_.type())) narrowIntegers();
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
  int64_t* const elements = elements_.reserve(tile_.end - tile_.begin);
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
  const size_t first = block.position - tile_.begin, n = tile_.end - tile_.begin;
  uint32_t *const before = before_.reserve(n + 1), *const offsets = offsets_.reserve(n);
  size_t size = values_.size;
  if (size == first) {
    std::iota(before, before + first, 0);
    std::iota(offsets, offsets + first, 0);
  }
  int64_t* const elements = elements_.data();
  const int64_t* const given = elements + size;
  const bool notesNans = hasNans && !omitsNans_;
  for (size_t i = 0; i < block.count; i++) {
    const int64_t element = given[i];
    const bool isNan = hasNans & std::isnan(bitCast<double>(element)), isPresent = block.has(i);
    if (notesNans && isNan && isPresent) nans_.push_back(uint32_t(first + i));
    before[first + i] = uint32_t(size);
    offsets[size] = uint32_t(first + i);
    elements[size] = element;
    size += isPresent & !isNan;
  }
  before[first + block.count] = uint32_t(size);
  values_.size = size;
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
