// The envelope of a message between a search and a shard. docs/shards.md gives the format.
#pragma once

#include <cstdint>
#include <cstring>
#include <optional>
#include <vector>

#include "base/span.h"

namespace unboxed {

// Why a message or a chunk was refused. In the order of `FAULTS` in lib/shards/.
enum class Fault {
  kNone,
  kForeign,
  kOtherVersion,
  kTruncated,
  kDamaged,
  kStale,
  kOtherType,
  kChanged,
  kTooMany
};

// A message is a run of little-endian words, as on every CPU that we build for.
using Message = std::vector<uint64_t>;

struct Header {
  enum Role : uint64_t { kRequest = 1, kReply = 2 } role;
  // A reply repeats these three from its request. Round 1 asks for a sample, and each later one for a scan.
  uint64_t call, round, shard;
  // None until there has been a chunk.
  std::optional<Type> type;
};

namespace message {

constexpr uint64_t kMagic = 0x53515655;  // "UVQS"
constexpr uint64_t kVersion = 1;
constexpr size_t kWord = sizeof(uint64_t);
// Before the body, and after it.
constexpr size_t kHeaderWords = 6, kDigestWords = 1;

constexpr size_t wordsFor(size_t bytes) { return (bytes + kWord - 1) / kWord; }

// Each step is one to one, so a change to any one word shows.
inline uint64_t digestOf(const uint64_t* words, size_t count) {
  uint64_t digest = 0;
  for (size_t i = 0; i < count; i++) {
    digest = (digest ^ words[i]) * 0x9E3779B97F4A7C15;
    digest ^= digest >> 32;
  }
  return digest;
}

}  // namespace message

class MessageWriter {
 public:
  explicit MessageWriter(const Header& header)
      : words_{message::kMagic | message::kVersion << 32 | header.role << 48,
               0,
               header.call,
               header.round,
               header.shard,
               header.type ? uint64_t(*header.type) + 1 : 0} {}

  // Makes room for the rest at once: growing by steps would double the memory.
  void expect(size_t words) { words_.reserve(words_.size() + words + message::kDigestWords); }

  void put(uint64_t word) { words_.push_back(word); }

  // Packs them, and pads the last word with zeros.
  template <class K>
  void put(const K* keys, size_t n) {
    const size_t start = words_.size();
    words_.resize(start + message::wordsFor(n * sizeof(K)));
    if (n > 0) std::memcpy(&words_[start], keys, n * sizeof(K));
  }

  Message finish() && {
    words_[1] = (words_.size() + message::kDigestWords) * message::kWord;
    put(message::digestOf(words_.data(), words_.size()));
    return std::move(words_);
  }

 private:
  Message words_;
};

// After a fault every read gives zero or null, so a caller need look for one only before it acts.
class MessageReader {
 public:
  Header header = {};

  // `bytes` is aligned to a word, and no other thread can change it.
  MessageReader(Span bytes, Header::Role role)
      : next_(bytes.as<uint64_t>()), end_(next_), fault_(check(bytes, role)) {
    if (fault_ != Fault::kNone) return;
    end_ += bytes.size / message::kWord - message::kDigestWords;
    next_ += 2;
    header = {role, take(), take(), take(), {}};
    if (const uint64_t type = take(kTypeCount); type > 0) header.type = Type(type - 1);
  }

  Fault fault() const { return fault_; }
  bool isSound() const { return fault_ == Fault::kNone; }

  void require(bool condition, Fault fault = Fault::kDamaged) {
    if (!condition && isSound()) fault_ = fault;
  }

  // Whether `count` more things of `bytes` each are there. Ask before allocating for them.
  bool holds(uint64_t count, size_t bytes) {
    require(count <= size_t(end_ - next_) * message::kWord / bytes);
    return isSound();
  }

  uint64_t take(uint64_t most = UINT64_MAX) {
    if (holds(1, message::kWord)) require(*next_ <= most);
    return isSound() ? *next_++ : 0;
  }

  template <class K>
  const K* takeKeys(uint64_t n) {
    if (!holds(n, sizeof(K))) return nullptr;
    const K* keys = reinterpret_cast<const K*>(next_);
    next_ += message::wordsFor(size_t(n) * sizeof(K));
    return keys;
  }

  Fault finish() {
    require(next_ == end_);
    return fault_;
  }

 private:
  const uint64_t *next_, *end_;
  Fault fault_;

  static Fault check(Span bytes, Header::Role role) {
    using namespace message;
    const uint64_t* words = bytes.as<uint64_t>();
    if (std::memcmp(words, &kMagic, bytes.size < 4 ? bytes.size : 4) != 0) return Fault::kForeign;
    if (bytes.size < kWord) return Fault::kTruncated;
    if (uint16_t(words[0] >> 32) != kVersion) return Fault::kOtherVersion;
    if (words[0] >> 48 != role) return Fault::kForeign;
    if (bytes.size < (kHeaderWords + kDigestWords) * kWord || bytes.size < words[1]) return Fault::kTruncated;
    if (bytes.size != words[1] || bytes.size % kWord != 0) return Fault::kDamaged;
    const size_t count = bytes.size / kWord - kDigestWords;
    return words[count] == digestOf(words, count) ? Fault::kNone : Fault::kDamaged;
  }
};

}  // namespace unboxed
