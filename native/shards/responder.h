// The end of a search that answers one request, for the data of one shard.
#pragma once

#include <memory>

#include "shards/endpoint.h"

namespace unboxed {

class Responder final : public Endpoint {
 public:
  // `request` is bytes that are aligned to 8, and that no other thread can change. It need not outlive this.
  explicit Responder(Span request);
  ~Responder() override;

  // Ends the pass over elements in `unit`, and frees its memory. The reply is empty if there has been a
  // fault.
  Message reply(TimeUnit unit);

 private:
  std::unique_ptr<AnyPass> ownPass_;
  bool hasReplied_ = false;

  bool takesData() const override { return !hasReplied_; }
  AnyPass* passFor(Type type) override;

  void writeKeyed(MessageWriter& out, const Signature& signature);
};

}  // namespace unboxed
