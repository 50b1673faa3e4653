#include "parts/groups/strings.h"

#include <algorithm>
#include <cstring>
#include <string_view>
#include <vector>

#include "columns/tuning.h"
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

// The top bit is set in every hashed key, and in no packed one.
bool isHashed(uint64_t key) { return key >> 63 != 0; }

// The last word that is hashed may overlap the one before.
uint64_t hashedKeyOf(std::string_view text) {
  const size_t last = text.size() - sizeof(uint64_t);
  uint64_t hash = KeyTable::hashOf(int64_t(text.size()));
  for (size_t i = 0; i < last; i += sizeof hash)
    hash = KeyTable::hashOf(int64_t(hash ^ loadWord(text.data() + i)));
  return KeyTable::hashOf(int64_t(hash ^ loadWord(text.data() + last))) | uint64_t{1} << 63;
}

class StringEncoder {
 public:
  StringEncoder(const Strings& strings, uint32_t* codes, uint32_t* firstRows)
      : strings_(strings), codes_(codes), firstRows_(firstRows), table_(strings.offsets.size) {}

  size_t count() const { return count_; }

  // Encodes up to `kRows` rows from `first`. Returns false if one of their strings lies outside the bytes.
  template <class Offset>
  bool encodeBlock(size_t first, size_t n) {
    // The copy is what is checked, since another thread may rewrite the offsets.
    Offset offsets[kRows + 1];
    std::copy_n(strings_.offsets.as<Offset>() + first, n + 1, offsets);
    const char* const bytes = strings_.bytes.as<char>();
    const size_t size = strings_.bytes.size;
    uint64_t keys[kRows], anyKey = 0;
    for (size_t i = 0; i < n; i++) {
      if (offsets[i] > offsets[i + 1] || offsets[i + 1] > size) return false;
      const size_t start = size_t(offsets[i]);
      const std::string_view text(bytes + start, size_t(offsets[i + 1]) - start);
      anyKey |= keys[i] = text.size() <= kLongestPacked ? packedKeyOf(text, size - start) : hashedKeyOf(text);
    }

    const bool needsOnlyKeys = strings_.validity == nullptr && !isHashed(anyKey);
    for (size_t i = 0; i < n; i++) {
      if (needsOnlyKeys && !hasGivenUp_ && (i = codeKnownKeys(keys, i, n, codes_ + first)) == n) break;
      const std::string_view text(bytes + size_t(offsets[i]), size_t(offsets[i + 1] - offsets[i]));
      codes_[first + i] = isNull(first + i) ? 0 : codeOf(first + i, keys[i], text);
    }
    return true;
  }

  static constexpr size_t kRows = kBlock<int64_t>;

 private:
  const Strings strings_;
  uint32_t* const codes_;
  uint32_t* const firstRows_;
  size_t count_ = 0;
  // A string's code is the number that this table gives its key. `texts_[code - 1]` is the first such string.
  KeyTable table_;
  std::vector<std::string_view> texts_;
  // Once the table is too large to be quick, or keys have collided, each later string gets a code of its own.
  bool hasGivenUp_ = false;

  bool isNull(size_t row) const {
    const size_t bit = strings_.firstBit + row;
    return strings_.validity != nullptr && (strings_.validity[bit / 8] >> bit % 8 & 1) == 0;
  }

  // This is the loop for most rows. It codes packed keys from `i` for as long as they have been seen before,
  // and returns where it stopped.
  size_t codeKnownKeys(const uint64_t* keys, size_t i, size_t n, uint32_t* __restrict codes) {
    for (const size_t known = count_; i < n; i++) {
      const uint32_t number = table_.numberOf(int64_t(keys[i]));
      if (number > known || table_.hasGivenUp()) break;
      codes[i] = number;
    }
    return i;
  }

  uint32_t codeOf(size_t row, uint64_t key, std::string_view text) {
    if (!hasGivenUp_) {
      const uint32_t number = table_.numberOf(int64_t(key));
      hasGivenUp_ = table_.hasGivenUp() || (number <= count_ && isHashed(key) && texts_[number - 1] != text);
      if (!hasGivenUp_ && number <= count_) return number;
      texts_.push_back(text);
    }
    firstRows_[count_++] = uint32_t(row);
    return uint32_t(count_);
  }
};

}  // namespace

std::optional<size_t> encodeStrings(const Strings& strings, uint32_t* codes, uint32_t* firstRows) {
  StringEncoder encoder(strings, codes, firstRows);
  const size_t n = strings.offsets.size - 1;
  for (size_t first = 0, count; first < n; first += count) {
    count = std::min(StringEncoder::kRows, n - first);
    const bool isInside = widthOf(strings.offsets.type) == 8 ? encoder.encodeBlock<uint64_t>(first, count)
                                                             : encoder.encodeBlock<uint32_t>(first, count);
    if (!isInside) return std::nullopt;
  }
  return encoder.count();
}

}  // namespace unboxed::parts
