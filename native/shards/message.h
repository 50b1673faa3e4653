// The envelope of a message between a search and a shard. docs/shards.md gives the format.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/span.h"

namespace unboxed {

// Why a message or a chunk was refused, in the order of `FAULTS` in lib/shards/faults.ts.
enum class Fault {
  kNone,
  kForeign,
  kOtherVersion,
  kTruncated,
  kDamaged,
  kStale,
  kOtherType,
  kChanged,
  kTooMany,
  kOtherKeyType,
  kOtherKeys,
  kOtherUnit,
  kTooManyKeys
};

// A message is a run of 64-bit words. They are little-endian, as on every CPU that we build for.
using Message = std::vector<uint64_t>;

// What one step of an element stands for, if it is a time. The order is that of `UNITS` in
// lib/shards/scan.ts.
enum class TimeUnit { kNone, kNanosecond, kMicrosecond, kMillisecond, kSecond, kDay };
constexpr uint64_t kTimeUnitCount = uint64_t(TimeUnit::kDay) + 1;

struct Header {
  enum Role : uint64_t { kRequest = 1, kReply = 2 };

  // A reply repeats the next four fields from its request.
  bool isKeyed;
  // Round 1 asks for a sample, and each later round for a scan.
  uint64_t searchId, round, shard;
  // The type of the elements is unknown until some have been read.
  std::optional<Type> type;
  // Only a reply that has a type may have a unit.
  TimeUnit unit = TimeUnit::kNone;
};

namespace message {

constexpr uint64_t kMagic = 0x53515655;  // "UVQS"
// A message takes the least version that can express it, so that an older library reads all that it can.
constexpr uint64_t versionFor(bool isKeyed, bool hasUnit) { return 1u + isKeyed + 2u * hasUnit; }
// The word that holds the type has the unit this many bits up.
constexpr int kUnitShift = 8;
constexpr size_t kWord = sizeof(uint64_t);
// The header comes before the body, and the digest after it.
constexpr size_t kHeaderWords = 6, kDigestWords = 1;

constexpr size_t wordsFor(size_t bytes) { return (bytes + kWord - 1) / kWord; }

// The mix is one to one in each argument, so a change to any one word changes a digest.
constexpr uint64_t mixIn(uint64_t digest, uint64_t word) {
  const uint64_t product = (digest ^ word) * 0x9E3779B97F4A7C15;
  return product ^ product >> 32;
}

inline uint64_t digestOf(const uint64_t* words, size_t count) {
  uint64_t digest = 0;
  for (size_t i = 0; i < count; i++) digest = mixIn(digest, words[i]);
  return digest;
}

}  // namespace message

class MessageWriter {
 public:
  // Begins a run of words that has no envelope. It ends with `words`, where a message ends with `finish`.
  MessageWriter() = default;
  // Begins a message for or from `shard`. It gives the header's type only if `namesType`.
  MessageWriter(const Header& header, Header::Role role, uint64_t shard, bool namesType)
      : words_{message::kMagic | message::versionFor(header.isKeyed, header.unit != TimeUnit::kNone) << 32 |
                   role << 48,
               0,
               header.searchId,
               header.round,
               shard,
               namesType && header.type
                   ? (uint64_t(*header.type) + 1) | uint64_t(header.unit) << message::kUnitShift
                   : 0} {}

  // Makes room for so many more words at once. Doubling would waste much memory on one large sample.
  void expect(size_t words) {
    const size_t needed = words_.size() + words + message::kDigestWords;
    if (needed > words_.capacity()) words_.reserve(std::max(needed, words_.size() + words_.size() / 2));
  }

  void put(uint64_t word) { words_.push_back(word); }

  // Packs an array into words, and pads the last one with zeros.
  template <class T>
  void put(const T* array, size_t n) {
    const size_t start = words_.size();
    words_.resize(start + message::wordsFor(n * sizeof(T)));
    if (n > 0) std::memcpy(&words_[start], array, n * sizeof(T));
  }

  Message words() && { return std::move(words_); }

  Message finish() && {
    words_[1] = (words_.size() + message::kDigestWords) * message::kWord;
    put(message::digestOf(words_.data(), words_.size()));
    return std::move(words_);
  }

 private:
  Message words_;
};

// After a fault every read gives zero or null, so a caller need check for a fault only before it acts.
class MessageReader {
 public:
  Header header = {};

  // `bytes` is aligned to a word, and no other thread can change it.
  MessageReader(Span bytes, Header::Role role)
      : next_(bytes.as<uint64_t>()), end_(next_), fault_(check(bytes, role)) {
    if (fault_ != Fault::kNone) return;
    end_ += bytes.size / message::kWord - message::kDigestWords;
    const uint64_t version = versionOf(next_);
    next_ += 2;
    header = {version % 2 == 0, take(), take(), take(), {}};
    const uint64_t word = take(), unit = word >> message::kUnitShift,
                   type = word - (unit << message::kUnitShift);
    require(type <= kTypeCount && unit < kTimeUnitCount && (type > 0 || unit == 0) &&
            version == message::versionFor(header.isKeyed, unit > 0));
    if (isSound() && type > 0) header.type = Type(type - 1), header.unit = TimeUnit(unit);
  }

  Fault fault() const { return fault_; }
  bool isSound() const { return fault_ == Fault::kNone; }

  void require(bool condition, Fault fault = Fault::kDamaged) {
    if (!condition && isSound()) fault_ = fault;
  }

  // Requires the message to hold `count` more things of `bytes` each. Call it before allocating for them.
  bool holds(uint64_t count, size_t bytes) {
    require(count <= size_t(end_ - next_) * message::kWord / bytes);
    return isSound();
  }

  // Takes a word, which must not exceed `most`.
  uint64_t take(uint64_t most = UINT64_MAX) {
    if (holds(1, message::kWord)) require(*next_ <= most);
    return isSound() ? *next_++ : 0;
  }

  template <class T>
  const T* takeArray(uint64_t n) {
    if (!holds(n, sizeof(T))) return nullptr;
    const T* array = reinterpret_cast<const T*>(next_);
    next_ += message::wordsFor(size_t(n) * sizeof(T));
    return array;
  }

  Fault finish() {
    require(next_ == end_);
    return fault_;
  }

 private:
  const uint64_t *next_, *end_;
  Fault fault_;

  static uint64_t versionOf(const uint64_t* words) { return uint16_t(words[0] >> 32); }

  static Fault check(Span bytes, Header::Role role) {
    using namespace message;
    const uint64_t* words = bytes.as<uint64_t>();
    if (std::memcmp(words, &kMagic, bytes.size < 4 ? bytes.size : 4) != 0) return Fault::kForeign;
    if (bytes.size < kWord) return Fault::kTruncated;
    const uint64_t newest = versionFor(true, words[0] >> 48 == Header::kReply);
    if (versionOf(words) == 0 || versionOf(words) > newest) return Fault::kOtherVersion;
    if (words[0] >> 48 != role) return Fault::kForeign;
    if (bytes.size < (kHeaderWords + kDigestWords) * kWord || bytes.size < words[1]) return Fault::kTruncated;
    if (bytes.size != words[1] || bytes.size % kWord != 0) return Fault::kDamaged;
    const size_t count = bytes.size / kWord - kDigestWords;
    return words[count] == digestOf(words, count) ? Fault::kNone : Fault::kDamaged;
  }
};

}  // namespace unboxed
