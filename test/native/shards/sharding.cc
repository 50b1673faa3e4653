#include "test/native/shards/sharding.h"

#include <functional>

#include "search/order_statistics.h"
#include "shards/shards.h"
#include "test/native/search/quantiles.h"
#include "test/native/support/layout.h"

namespace unboxed::test {
namespace {

using Transport = std::function<void(Message&)>;

// Twelve bits a round would do; the least memory allows two, for a few of the quantiles at a time.
constexpr size_t kMostRounds = 2500;

Span bytesOf(Message& words) {
  static uint64_t nowhere;
  return {Type::kUint8, words.empty() ? &nowhere : words.data(), words.size() * message::kWord};
}

// Makes the length and the digest true again, so that the body is read.
void seal(Message& words) {
  words[1] = words.size() * message::kWord;
  words.back() = message::digestOf(words.data(), words.size() - 1);
}

// Pieces of any sizes, some empty.
std::vector<Column> cut(const Column& column, size_t pieces, Dice& dice) {
  std::vector<size_t> ends = {0, column.size()};
  while (ends.size() <= pieces) ends.push_back(dice() % (column.size() + 1) >> dice() % 2 * (dice() % 12));
  std::sort(ends.begin(), ends.end());
  std::vector<Column> slices;
  for (size_t i = 0; i < pieces; i++) slices.push_back(column.slice(ends[i], ends[i + 1] - ends[i]));
  return slices;
}

// In new chunks and a new order each time.
template <class End>
Fault feed(const Context& context, End& end, const Column& column, Dice& dice) {
  std::vector<Column> chunks = cut(column, dice() % 5 + 1, dice);
  std::shuffle(chunks.begin(), chunks.end(), dice);
  Fault fault = Fault::kNone;
  for (const Column& chunk : chunks) {
    if (chunk.size() > 0 || dice() % 2) fault = end.read(context, chunk);
  }
  return fault;
}

Fault runRound(const Context& context, Coordinator& coordinator, const std::vector<Column>& shards,
               Dice& dice, const Transport& transport) {
  if (coordinator.shards() == 0) feed(context, coordinator, shards[0], dice);
  for (size_t i = 0; i < coordinator.shards(); i++) {
    Message request = coordinator.request(i);
    transport(request);
    Responder responder(bytesOf(request));
    feed(context, responder, shards[i], dice);
    Message reply = responder.reply();
    if (reply.empty()) return responder.fault();
    transport(reply);
    coordinator.merge(i, bytesOf(reply));
  }
  return coordinator.advance(context);
}

Fault run(const Context& context, Coordinator& coordinator, const std::vector<Column>& shards, Dice& dice,
          const Transport& transport) {
  for (size_t round = 0; !coordinator.isDone(); round++) {
    CHECK(round < kMostRounds);
    if (const Fault fault = runRound(context, coordinator, shards, dice, transport); fault != Fault::kNone)
      return fault;
  }
  return Fault::kNone;
}

void tamper(Message& words, Dice& dice) {
  uint64_t& word = words[dice() % words.size()];
  const uint64_t changes[] = {word + 1, word - 1, 0, word ^ uint64_t{1} << dice() % 64,
                              words[dice() % words.size()]};
  word = changes[dice() % std::size(changes)];
  if (dice() % 8 == 0) words.resize(dice() % (words.size() + 4) + 3);
  seal(words);
}

}  // namespace

void checkSharding(const Context& context, const Model& whole, const Choices& choices) {
  Dice dice(choices.count << 17 ^ choices.rank);
  const Layout layout(whole, dice);
  const Column column = layout.column();
  const Quantiles quantiles = {anyProbabilities(choices, whole.size()), Method(dice() % kMethodCount),
                               dice() % 4 != 0};
  std::vector<double> expected(quantiles.ps.size()), found = expected;
  const Outcome outcome = findQuantiles(context, column, {}, quantiles, expected.data());

  const uint64_t memory = uint64_t{1} << dice() % 20, count = dice() % 2 ? dice() % 6 + 1 : 0;
  const std::vector<Column> shards = cut(column, std::max<size_t>(count, 1), dice);
  Coordinator coordinator(quantiles, memory, count, dice());
  CHECK(run(context, coordinator, shards, dice, [](Message&) {}) == Fault::kNone);
  const Outcome own = coordinator.store(found.data());
  CHECK(own.numbers == outcome.numbers && own.nans == outcome.nans);
  CHECK(std::equal(found.begin(), found.end(), expected.begin(), isSame));
  if (count == 0) return;

  // A lie that is told well may give any answer, but the search must end, inside its memory.
  Coordinator deceived(quantiles, memory, count, dice());
  const Transport liar = [&](Message& words) { dice() % (4 * count) == 0 ? tamper(words, dice) : void(); };
  if (run(context, deceived, shards, dice, liar) == Fault::kNone) deceived.store(found.data());

  Coordinator unlucky(quantiles, memory, count, dice());
  const Transport noise = [&](Message& words) { words[dice() % words.size()] ^= uint64_t{1} << dice() % 64; };
  CHECK(run(context, unlucky, shards, dice, noise) != Fault::kNone);
}

void checkParsers(const Context& context, const std::vector<uint8_t>& bytes) {
  std::vector<int64_t> values(700);
  std::iota(values.begin(), values.end(), -300);
  const Column column = Span{Type::kInt64, values.data(), values.size()};
  Dice dice(0);

  Message raw(message::wordsFor(bytes.size()) + 1);
  std::copy(bytes.begin(), bytes.end(), reinterpret_cast<uint8_t*>(raw.data()));
  const auto under = [&](Message envelope) {
    envelope.resize(message::kHeaderWords);
    envelope.insert(envelope.end(), raw.begin(), raw.end());
    seal(envelope);
    return envelope;
  };
  const auto answer = [&](Span request) {
    Responder responder(request);
    responder.read(context, column);
    return responder.reply();
  };

  const Span asGiven = {Type::kUint8, raw.data(), bytes.size()};
  answer(asGiven);
  CHECK(Coordinator({{0.5}}, 0, 1, 0).merge(0, asGiven) != Fault::kNone || bytes.size() >= 56);
  for (size_t honestRounds : {0, 1}) {
    Coordinator coordinator({{0.1, 0.5}}, 0, 1, 0);
    if (honestRounds > 0)
      CHECK(runRound(context, coordinator, {column}, dice, [](Message&) {}) == Fault::kNone);
    Message request = coordinator.request(0), forgedRequest = under(request),
            forgedReply = under(answer(bytesOf(request)));
    answer(bytesOf(forgedRequest));
    const Fault fault = coordinator.merge(0, bytesOf(forgedReply));
    CHECK(coordinator.advance(context) == fault);
  }
}

}  // namespace unboxed::test
