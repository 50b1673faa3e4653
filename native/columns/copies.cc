#include "columns/copies.h"

#include <cstring>
#include <limits>

#include "base/numbers.h"
#include "columns/source.h"

namespace unboxed {

namespace {

// Does the work of `copyPresent` for a column in which elements may be absent.
template <class K>
size_t compress(const Source<K>& source, Span out) {
  // In the identity order, each key is its element.
  const Source<K> elements(source.context, source.column, {});
  size_t stored = 0;
  elements.forEachBlock(0, source.size(), [&](const Block<K>& block) {
    BlockBuffer<K> kept;
    const size_t count = std::min(elements.sieve(block, {}, kept, kStreaming).kept, out.size - stored);
    elements.storeElements(kept, out.slice(stored, count));
    stored += count;
  });
  return stored;
}

template <class K>
void fillWithNans(const Source<K>& floats, Span out) {
  using Float = std::conditional_t<sizeof(K) == 4, float, double>;
  const K nan = bitCast<K>(std::numeric_limits<Float>::quiet_NaN());
  floats.forEachBlock(0, floats.size(), [&](const Block<K>& block) {
    K* place = out.as<K>() + block.position;
    const K* filled = floats.filled(block, nan, place);
    if (filled != place) std::memmove(place, filled, block.count * sizeof(K));
  });
}

}  // namespace

size_t countPresent(const Context& context, const Column& column) {
  return withSource(context, column, false, [](const auto& source) { return source.countPresent(); });
}

size_t copyPresent(const Context& context, const Column& column, Span out) {
  if (!column.isFull())
    return withSource(context, column, false, [&](const auto& source) { return compress(source, out); });
  const size_t count = std::min(column.size(), out.size);
  column.forEachPiece(0, count, [&](const Chunk& piece) {
    fetch(out.slice(piece.begin, 0).data, piece.values.data, piece.values.bytes());
  });
  return count;
}

void copyWithNans(const Context& context, const Column& column, Span out) {
  withSource(context, column, false, [&](const auto& source) { fillWithNans(source, out); });
}

size_t gather(Span values, Span indices, Span out) {
  return withWord(values.type, [=](auto word) {
    using Word = decltype(word);
    // Another thread may rewrite the indices. A volatile read makes sure that the one used is the one
    // checked.
    const volatile uint32_t* positions = indices.as<uint32_t>();
    for (size_t i = 0; i < indices.size; i++) {
      const uint32_t position = positions[i];
      if (position >= values.size) return i;
      out.as<Word>()[i] = values.as<Word>()[position];
    }
    return indices.size;
  });
}

}  // namespace unboxed
