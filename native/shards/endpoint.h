// What both ends of a search share: they read chunks of data into a pass. The rules of ordering/ordering.h
// hold.
//
// A fault is final: every later call returns it again, and does nothing.
#pragma once

#include <string_view>
#include <vector>

#include "columns/column.h"
#include "runtime/context.h"
#include "shards/backlog.h"
#include "shards/request.h"

namespace unboxed {

class AnyPass;

// Every pass over the same data has the same signature, in whatever order and chunks the data comes.
struct Signature {
  // The values that are present, NaNs included.
  uint64_t count = 0;
  uint64_t checksum = 0;
  // The sum of a hash of each distinct group key.
  uint64_t keysChecksum = 0;
};

class Endpoint {
 public:
  virtual ~Endpoint() = default;

  Fault fault() const { return fault_; }
  bool isKeyed() const { return header_.isKeyed; }
  // The memory that the group keys met so far need.
  uint64_t bytesOfGroups() const { return request_.groupKeys ? request_.groupKeys->bytes() : 0; }

  // Reads some of the data of an unkeyed search.
  Fault read(const Context& context, const Column& values);

  // A keyed search reads each chunk in three stages, any of which may take several calls.

  // Gives the chunk's ids from `firstId` on their group keys, which lie end to end in `keys`.
  Fault nameGroups(size_t firstId, std::string_view keys);
  // Takes a copy of some values and their ids, once all ids have been named.
  Fault readGroups(const Context& context, const Column& values, Span ids, bool endsChunk);
  // Does a step of reading those values, and returns whether more are left. Any that are left are done before
  // the next stage.
  bool continueReading();

 protected:
  Header header_ = {};
  Request request_;
  Fault fault_ = Fault::kNone;

  // Makes `otherwise` the fault unless `condition` holds, and returns whether there is still no fault.
  bool require(bool condition, Fault otherwise);
  bool requireSoundKeys() {
    return require(request_.groupKeys->fault() == Fault::kNone, request_.groupKeys->fault());
  }

  // Both ends override the next two methods. They are not pure, because the standard library's handler for a
  // pure call prints, and so would make the WebAssembly need an operating system.

  // Returns whether data may be read now.
  virtual bool takesData() const { return false; }
  // Returns the pass of this round, for elements of `type`; or null, with a fault, if the others had another
  // type.
  virtual AnyPass* passFor(Type) { return nullptr; }

  // Ends the reading of this round, and returns the signature of what was read.
  Signature finishReading();

 private:
  AnyPass* pass_ = nullptr;
  Signature signature_;
  // The group of each id of the chunk, and whether each group has been named in this round.
  std::vector<uint32_t> groupOfId_;
  std::vector<bool> isMet_;
  Backlog backlog_;
  // The backlog is read once it is due, from `nextId_` on, with the instruction set of the call that last
  // added to it.
  bool isBacklogDue_ = false;
  size_t nextId_ = 0;
  const InstructionSet* simd_ = nullptr;

  bool mayRead(bool isKeyed);
  void finishBacklog();
  size_t readGroup(const Context& context, size_t group, const Column& values);
};

}  // namespace unboxed
