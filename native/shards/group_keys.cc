#include "shards/group_keys.h"

#include <iterator>

namespace unboxed {
namespace {

// The first byte of each column of a key. `kEnd` follows the last column.
enum Tag : uint8_t { kEnd, kBoolean, kNumber, kBigint, kString, kDate, kNull };

// In a string, this byte comes before the two bytes of a code unit that does not fit in one.
constexpr uint8_t kWideUnit = 0x80;

// Returns the length of the column that `bytes` begin with, tag included. If that is invalid or cut short,
// the length is more than that of `bytes`, which are not empty.
uint64_t measureColumn(std::string_view bytes) {
  const auto at = [&](size_t i) { return uint8_t(bytes[i]); };
  switch (at(0)) {
    case kNull:
      return 1;
    case kBoolean:
      return 2;
    case kNumber:
    case kDate:
      return 9;
    case kBigint: {
      if (bytes.size() < 5) return UINT64_MAX;
      const int64_t length = (int64_t{at(1)} << 24 | at(2) << 16 | at(3) << 8 | at(4)) - (int64_t{1} << 31);
      return 5 + uint64_t(length < 0 ? -length : length);
    }
    case kString: {
      size_t end = 1;
      while (end < bytes.size() && at(end) != 0) end += at(end) == kWideUnit ? 3 : 1;
      return uint64_t{end} + 1;
    }
    default:
      return UINT64_MAX;
  }
}

uint64_t hashOf(std::string_view key) {
  uint64_t hash = 0;
  for (char byte : key) hash = message::mixIn(hash, uint8_t(byte));
  return hash;
}

}  // namespace

size_t measureGroupKey(std::string_view bytes) {
  for (size_t length = 0; length < bytes.size();) {
    if (bytes[length] == kEnd) return length == 0 ? 0 : length + 1;
    const uint64_t column = measureColumn(bytes.substr(length));
    if (column > bytes.size() - length) break;
    length += size_t(column);
  }
  return 0;
}

uint32_t GroupKeys::add(std::string_view key) {
  auto entry = next_;
  if (entry == table_.end() || entry->first != key) {
    entry = table_.lower_bound(key);
    if (entry == table_.end() || entry->first != key) {
      checkTypes(key);
      bytes_ += key.size() + bytesPerGroup_;
      if (bytes_ > memory_ && size() > 0) return 0;
      entry = table_.emplace_hint(entry, key, uint32_t(size()));
      groups_.push_back({entry, hashOf(key)});
    }
  }
  next_ = std::next(entry);
  return entry->second;
}

Fault GroupKeys::fault() const {
  if (hasMixedTypes_) return Fault::kOtherKeyType;
  return bytes_ > memory_ ? Fault::kTooManyKeys : Fault::kNone;
}

void GroupKeys::clear() {
  table_.clear();
  next_ = table_.end();
  groups_ = std::vector<Group>();
}

void GroupKeys::checkTypes(std::string_view key) {
  std::string tags;
  for (; key[0] != kEnd; key.remove_prefix(size_t(measureColumn(key)))) tags += key[0];
  if (types_.empty()) types_ = tags;
  hasMixedTypes_ |= tags.size() != types_.size();
  for (size_t i = 0; i < tags.size() && !hasMixedTypes_; i++) {
    if (types_[i] == kNull) types_[i] = tags[i];
    hasMixedTypes_ = tags[i] != kNull && tags[i] != types_[i];
  }
}

}  // namespace unboxed
