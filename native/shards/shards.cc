#include "shards/shards.h"

#include "columns/tuning.h"
#include "search/tuning.h"
#include "shards/rounds.h"
#include "shards/tuning.h"

namespace unboxed {
namespace {

// Makes a `Keyed<K>`, for the keys of `type`.
template <class Any, template <class> class Keyed, class... Arguments>
std::unique_ptr<Any> makeFor(Type type, Arguments&&... arguments) {
  if (widthOf(type) == 8) return std::make_unique<Keyed<int64_t>>(arguments...);
  return std::make_unique<Keyed<int32_t>>(arguments...);
}

// What is left for samples, kept keys and counts, beside a scanner's buffers.
size_t budgetOf(uint64_t memory) {
  constexpr uint64_t kBuffers =
      3 * ((kMostPendingBlocks + 1) * kBlock<int64_t> + kOutputSlack) * sizeof(int64_t);
  return size_t(
      std::clamp<uint64_t>(memory - std::min(memory / 2, kBuffers), kLeastStreamBudget, kMostSearchBytes));
}

}  // namespace

struct Coordinator::State {
  struct Shard {
    uint64_t lastRound = 0;
    Signature signature;
  };

  const Quantiles quantiles;
  const Question question{quantiles};
  const size_t budget;
  const bool isLocal;
  // If it is local, the chunks count as one shard.
  std::vector<Shard> shards;
  Header header;
  Orders orders = {shards.size(), (budget - budget / 64) / shards.size(), {}};
  std::unique_ptr<AnyRounds> rounds = nullptr;
  Totals totals = {};
  Fault fault = Fault::kNone;
  bool isDone = false;

  State(Quantiles given, uint64_t memory, uint64_t shardCount, uint64_t call)
      : quantiles(std::move(given)),
        budget(budgetOf(memory)),
        isLocal(shardCount == 0),
        shards(size_t(std::max<uint64_t>(shardCount, 1))),
        header{Header::kRequest, call, 1, 0, {}} {}

  // Returns whether all is still well.
  bool require(bool condition, Fault otherwise) {
    if (!condition && fault == Fault::kNone) fault = otherwise;
    return fault == Fault::kNone;
  }

  bool meet(Type type) {
    if (fault == Fault::kNone && !header.type) {
      rounds = makeFor<AnyRounds, Rounds>(type, type, question, orders, budget);
      header.type = type;
    }
    return require(header.type == type, Fault::kOtherType);
  }

  bool record(Shard& shard, const Signature& signature) {
    if (!require(header.round == 1 || signature == shard.signature, Fault::kChanged)) return false;
    shard = {header.round, signature};
    totals += signature.totals();
    return require(totals.numbers.count + totals.nans <= kMostValues, Fault::kTooMany);
  }
};

Coordinator::Coordinator(Quantiles quantiles, uint64_t memory, uint64_t shards, uint64_t call)
    : state_(std::make_unique<State>(std::move(quantiles), memory, shards, call)) {}
Coordinator::~Coordinator() = default;

Fault Coordinator::read(const Context& context, const Column& chunk) {
  State& state = *state_;
  if (state.require(state.isLocal && !state.isDone, Fault::kStale) && state.meet(chunk.type()))
    state.rounds->read(context, chunk);
  return state.fault;
}

Message Coordinator::request(uint64_t shard) const {
  Header header = state_->header;
  header.shard = shard;
  // The first round's requests are the same whenever they are made.
  if (header.round == 1) header.type.reset();
  MessageWriter out(header);
  state_->orders.write(out);
  return std::move(out).finish();
}

Fault Coordinator::merge(uint64_t index, Span reply) {
  State& state = *state_;
  State::Shard& shard = state.shards[size_t(index)];
  MessageReader in(reply, Header::kReply);
  const Header& header = in.header;
  in.require(header.call == state.header.call && header.round == state.header.round &&
                 header.shard == index && shard.lastRound < header.round && !state.isLocal && !state.isDone,
             Fault::kStale);
  // A shard that had no chunk has no type, and no more to say.
  const Signature signature = header.type ? Signature::read(in) : Signature{};
  if (!state.require(in.isSound(), in.fault())) return state.fault;
  if ((!header.type || state.meet(*header.type)) && state.record(shard, signature)) {
    if (header.type) state.rounds->merge(in, signature);
    state.fault = in.finish();
  }
  return state.fault;
}

Fault Coordinator::advance(const Context& context) {
  State& state = *state_;
  if (!state.require(!state.isDone, Fault::kStale)) return state.fault;
  if (state.isLocal)
    state.record(state.shards[0], state.rounds ? state.rounds->finishReading() : Signature{});
  for (const State::Shard& shard : state.shards)
    state.require(shard.lastRound == state.header.round, Fault::kStale);
  if (state.fault != Fault::kNone) return state.fault;

  state.isDone = state.totals.numbers.count == 0 || !state.rounds->advance(context, state.totals);
  if (!state.isDone) state.header.round++, state.totals = {};
  return Fault::kNone;
}

bool Coordinator::isDone() const { return state_->isDone; }
uint64_t Coordinator::shards() const { return state_->isLocal ? 0 : state_->shards.size(); }
size_t Coordinator::quantileCount() const { return state_->quantiles.ps.size(); }
uint64_t Coordinator::count() const { return state_->totals.numbers.count + state_->totals.nans; }

Outcome Coordinator::store(double* out) const {
  Outcome outcome = {double(state_->totals.numbers.count), double(state_->totals.nans)};
  std::fill_n(out, quantileCount(), NAN);
  if (state_->rounds) state_->rounds->store(out, outcome);
  return outcome;
}

struct Responder::State {
  Header header;
  Orders orders;
  Fault fault;
  std::unique_ptr<AnyPass> pass;
};

Responder::Responder(Span request) : state_(std::make_unique<State>()) {
  MessageReader in(request, Header::kRequest);
  *state_ = {in.header, Orders::read(in), in.finish(), nullptr};
}
Responder::~Responder() = default;

Fault Responder::fault() const { return state_->fault; }

Fault Responder::read(const Context& context, const Column& chunk) {
  auto& [header, orders, fault, pass] = *state_;
  if (fault == Fault::kNone && header.type.value_or(chunk.type()) != chunk.type()) fault = Fault::kOtherType;
  if (fault != Fault::kNone) return fault;
  // Each shard has a seed of its own, or shards that are alike would draw samples that are alike.
  if (!pass) pass = makeFor<AnyPass, Pass>(chunk.type(), context, chunk.type(), orders, header.shard);
  header.type = chunk.type();
  pass->read(chunk);
  return Fault::kNone;
}

Message Responder::reply() {
  auto& [header, orders, fault, pass] = *state_;
  if (fault != Fault::kNone) return {};
  fault = Fault::kStale;
  MessageWriter out(
      {Header::kReply, header.call, header.round, header.shard, pass ? header.type : std::nullopt});
  if (pass) std::exchange(pass, nullptr)->write(out);
  return std::move(out).finish();
}

}  // namespace unboxed
