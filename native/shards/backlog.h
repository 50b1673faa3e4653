// Holds some slices of a chunk, each in order of id, until they are read group by group.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "parts/groups/scatter.h"

namespace unboxed {

// Turning to a group has a fixed cost. If a chunk has many groups, several slices are therefore read
// together, so that each group has more values at a time. One slice is as much as can be put in order in a
// step.
class Backlog {
 public:
  size_t slices() const { return slices_.size(); }
  size_t size() const { return size_; }

  // Copies the values that are present. All slices have the same type, and the same number of ids.
  void add(const Context& context, const Column& values, const parts::Groups& groups) {
    slices_.push_back(std::make_unique<parts::Scattered>(context, values, groups, false));
    size_ += values.size();
  }

  // Returns the values of `id` in all the slices, or null if it has none. They are valid until the next call.
  const Column* valuesOf(size_t id) {
    chunks_.clear();
    for (const auto& slice : slices_) {
      const uint32_t* offsets = slice->segments().offsets.as<uint32_t>() + id;
      if (offsets[0] == offsets[1]) continue;
      const Span values = slice->column().span().slice(offsets[0], offsets[1] - offsets[0]);
      chunks_.push_back({chunks_.empty() ? 0 : chunks_.back().end(), values});
    }
    return chunks_.empty() ? nullptr : &column_.emplace(chunks_);
  }

  void clear() { slices_.clear(), size_ = 0; }

 private:
  std::vector<std::unique_ptr<parts::Scattered>> slices_;
  size_t size_ = 0;
  std::vector<Chunk> chunks_;
  std::optional<Column> column_;
};

}  // namespace unboxed
