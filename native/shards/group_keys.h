// The group keys of a keyed search. Each is a string of bytes that compares as the key should: docs/shards.md
// gives the encoding, and lib/shards/key-bytes.ts writes and reads it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "shards/message.h"

namespace unboxed {

// Returns the length of the group key that `bytes` begin with, or 0 if they begin with none.
size_t measureGroupKey(std::string_view bytes);

// Numbers the distinct group keys from 0, in the order in which they are added. A tree holds them, so that no
// choice of keys can make it slow.
class GroupKeys {
 public:
  using Table = std::map<std::string, uint32_t, std::less<>>;

  // The groups may take `memory` bytes. Each takes the length of its key, and `bytesPerGroup`.
  GroupKeys(uint64_t memory, uint64_t bytesPerGroup) : memory_(memory), bytesPerGroup_(bytesPerGroup) {}
  GroupKeys(const GroupKeys&) = delete;

  // Returns the number of the group of `key`, which `measureGroupKey` has passed. It is quickest for keys
  // that come in ascending order. After a fault the number means nothing, but is still that of some group.
  uint32_t add(std::string_view key);

  // Tells whether keys have differed in type, or have outgrown the memory.
  Fault fault() const;

  size_t size() const { return groups_.size(); }
  // The bytes that the groups need. Keys that did not fit are counted each time that they are added.
  uint64_t bytes() const { return bytes_; }
  uint64_t memory() const { return memory_; }
  std::string_view key(size_t group) const { return groups_[group].entry->first; }
  uint64_t hash(size_t group) const { return groups_[group].hash; }
  const Table& inOrder() const { return table_; }

  void clear();

 private:
  struct Group {
    Table::const_iterator entry;
    uint64_t hash;
  };

  const uint64_t memory_, bytesPerGroup_;
  uint64_t bytes_ = 0;
  Table table_;
  // The entry after that of the last key added.
  Table::iterator next_ = table_.end();
  std::vector<Group> groups_;
  // The tag of each key column. It is that of null until the column has held something else.
  std::string types_;
  bool hasMixedTypes_ = false;

  void checkTypes(std::string_view key);
};

inline void putGroupKey(MessageWriter& out, std::string_view key) {
  out.put(key.size());
  out.put(key.data(), key.size());
}

// The key views the message. It is empty after a fault.
inline std::string_view takeGroupKey(MessageReader& in) {
  const uint64_t length = in.take();
  const char* bytes = in.takeArray<char>(length);
  if (!in.isSound()) return {};
  const std::string_view key(bytes, size_t(length));
  in.require(length > 0 && measureGroupKey(key) == length);
  return in.isSound() ? key : std::string_view();
}

}  // namespace unboxed
