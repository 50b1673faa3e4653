// How each file of the binding gives its functions to JavaScript. The back end's interface in lib/ describes
// each function.
#pragma once

#include "binding/arguments.h"

namespace unboxed {

class Exports {
 public:
  using Function = Value (*)(Context&, Arguments&);

  explicit Exports(Module module) : module_(module) {}

  // `kColumnAt` is the position of the argument that may be a list of chunks.
  template <Function kFunction, size_t kColumnAt = 1>
  void define(const char* name) {
    module_.add<withArguments<kFunction, kColumnAt>>(name);
  }

 private:
  Module module_;

  template <Function kFunction, size_t kColumnAt>
  static Value withArguments(Context& context, const Call& call) {
    Arguments arguments(call, kColumnAt);
    return kFunction(context, arguments);
  }
};

// Makes a JavaScript number, for a function to return.
template <class Number>
Value number(const Arguments& in, Number value) {
  return in.call().number(double(value));
}

// Makes a JavaScript bigint from 128 bits in two's complement, for a function to return.
inline Value bigint(const Arguments& in, uint64_t low, uint64_t high) { return in.call().bigint(low, high); }

// Each of the following functions is defined under binding/, in the file of its topic.
void defineDistribution(Exports& exports);
void defineJobs(Exports& exports);
void defineMemory(Exports& exports);
void defineMoments(Exports& exports);
void defineOrdering(Exports& exports);
void defineGroups(Exports& exports);
void definePartFolds(Exports& exports);
void definePartQuantiles(Exports& exports);
void definePartRows(Exports& exports);
void defineQuantiles(Exports& exports);
void defineShards(Exports& exports);
void defineStatistics(Exports& exports);
void defineStrings(Exports& exports);

// Defines the functions that every host exports.
inline void defineCommonExports(Exports& exports) {
  defineDistribution(exports);
  defineJobs(exports);
  defineMemory(exports);
  defineMoments(exports);
  defineOrdering(exports);
  defineGroups(exports);
  definePartFolds(exports);
  definePartQuantiles(exports);
  definePartRows(exports);
  defineQuantiles(exports);
  defineShards(exports);
  defineStatistics(exports);
  defineStrings(exports);
}

}  // namespace unboxed
