#include "parts/groups/strings.h"

#include <cstring>
#include <string_view>
#include <vector>

#include "parts/groups/key_table.h"
#include "parts/groups/tuning.h"

namespace unboxed::parts {
namespace {

// A string of up to this many bytes fits in a key together with its length, so equal keys prove equal
// strings.
constexpr size_t kLongestPacked = 7;

uint64_t loadWord(const char* bytes) {
  uint64_t word;
  std::memcpy(&word, bytes, sizeof word);
  return word;
}

// `readable` is the number of bytes from the start of `text` to the end of its buffer.
uint64_t packedKeyOf(std::string_view text, size_t readable) {
  uint64_t word = 0;
  if (readable >= sizeof word) {
    word = loadWord(text.data());
  } else {
    for (size_t i = 0; i < text.size(); i++) word |= uint64_t{uint8_t(text[i])} << 8 * i;
  }
  return (word & ((uint64_t{1} << 8 * text.size()) - 1)) | uint64_t{text.size()} << 56;
}

// The top bit of the result is set, which it is in no packed key. The last word may overlap the one before.
uint64_t hashedKeyOf(std::string_view text) {
  const size_t last = text.size() - sizeof(uint64_t);
  uint64_t hash = KeyTable::hashOf(int64_t(text.size()));
  for (size_t i = 0; i < last; i += sizeof hash)
    hash = KeyTable::hashOf(int64_t(hash ^ loadWord(text.data() + i)));
  return KeyTable::hashOf(int64_t(hash ^ loadWord(text.data() + last))) | uint64_t{1} << 63;
}

// Once the table of keys gives up, because it is too large to be quick or its keys collide, each later string
// gets a code of its own.
template <class Offset>
std::optional<size_t> encode(const Strings strings, uint32_t* codes, uint32_t* firstRows) {
  struct Entry {
    std::string_view text;
    uint32_t code;
  };
  // Volatile reads make sure that the offsets that are used are the ones that were checked.
  const volatile Offset* offsets = strings.offsets.as<Offset>();
  const size_t n = strings.offsets.size - 1;
  KeyTable table(uint64_t{kProbeBudget} * n);
  // The table numbers its keys from 1, and this holds the first string with each.
  std::vector<Entry> entries(1);
  size_t count = 0;
  for (size_t row = 0; row < n; row++) {
    const size_t bit = strings.firstBit + row;
    if (strings.validity != nullptr && (strings.validity[bit / 8] >> bit % 8 & 1) == 0) {
      codes[row] = 0;
      continue;
    }
    const uint64_t start = uint64_t(offsets[row]), end = uint64_t(offsets[row + 1]);
    if (start > end || end > strings.bytes.size) return std::nullopt;
    const std::string_view text(strings.bytes.as<char>() + start, size_t(end - start));
    const bool isPacked = text.size() <= kLongestPacked;
    const uint64_t key = isPacked ? packedKeyOf(text, strings.bytes.size - size_t(start)) : hashedKeyOf(text);
    const uint32_t number = table.numberOf(int64_t(key));
    if (number < entries.size() && !table.hasGivenUp() && (isPacked || entries[number].text == text)) {
      codes[row] = entries[number].code;
      continue;
    }
    firstRows[count++] = uint32_t(row);
    codes[row] = uint32_t(count);
    if (number == entries.size()) entries.push_back({text, uint32_t(count)});
  }
  return count;
}

}  // namespace

std::optional<size_t> encodeStrings(const Strings& strings, uint32_t* codes, uint32_t* firstRows) {
  return (widthOf(strings.offsets.type) == 8 ? encode<uint64_t> : encode<uint32_t>)(strings, codes,
                                                                                    firstRows);
}

}  // namespace unboxed::parts
