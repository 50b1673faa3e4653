// Exact quantiles of data that comes in chunks, or lies on shards. The rules of ordering/ordering.h hold.
//
// A fault is final: every later call returns it again, and does nothing.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "columns/column.h"
#include "quantiles/request.h"
#include "runtime/context.h"
#include "shards/message.h"

namespace unboxed {

// The end that asks. In each round it is given all the chunks, or a reply from every shard; then it advances.
class Coordinator {
 public:
  // With no shards, it takes chunks. `call` tells its messages from those of any other search.
  Coordinator(Quantiles quantiles, uint64_t memory, uint64_t shards, uint64_t call);
  ~Coordinator();

  Fault read(const Context& context, const Column& chunk);

  // `shard` is less than their number, here and in `merge`.
  Message request(uint64_t shard) const;
  // `reply` is bytes that are aligned to 8, and that no other thread can change.
  Fault merge(uint64_t shard, Span reply);

  // Ends a round.
  Fault advance(const Context& context);

  bool isDone() const;
  uint64_t shards() const;
  size_t quantileCount() const;
  // The values of this round so far, NaNs included.
  uint64_t count() const;
  // Once it is done, stores a double for each p, as `findQuantiles` does.
  Outcome store(double* out) const;

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

// The end that answers one request.
class Responder {
 public:
  // `request` is as a reply to `Coordinator::merge`, and need not outlive this.
  explicit Responder(Span request);
  ~Responder();

  Fault fault() const;
  Fault read(const Context& context, const Column& chunk);
  // Ends the pass. It is empty after a fault.
  Message reply();

 private:
  struct State;
  const std::unique_ptr<State> state_;
};

}  // namespace unboxed
