// Quantiles of sliding windows: by networks if they are short and of one size, and otherwise by ranks.
#pragma once

#include <vector>

#include "parts/cuts/cut.h"
#include "parts/quantiles/sliding.h"
#include "parts/quantiles/window_network.h"
#include "quantiles/request.h"
#include "runtime/context.h"

namespace unboxed::parts {

class WindowQuantiles {
 public:
  // `total` is the number of windows in all the calls to come.
  WindowQuantiles(const Context& context, const Quantiles& wanted, size_t total)
      : context_(context), wanted_(wanted), total_(total), ranking_(context) {}

  void run(const Values& values, Parts windows, Results out);
  void run(const Values& values, EvenWindows windows, Results out);

 private:
  const Context context_;
  const Quantiles& wanted_;
  const size_t total_;

  // One for each p.
  std::vector<WindowNetwork> networks_;
  NetworkRows rows_;

  Ranking ranking_;
  ScratchBuffer<char> setRoom_;
  // Values with a trend stray from any bracket, so each miss doubles the blocks that go without one.
  size_t pause_ = 0, nextPause_ = 0;

  bool tryShortMedians(const Values& values, EvenWindows windows, Results out) const;
  bool prepareNetworks(const Values& values, size_t size);

  template <class Windows>
  void runRanked(const Values& values, const Windows& windows, Results out);
  template <class Windows>
  bool tryBracket(const Values& values, const Windows& windows, const WindowBlock& block, Results out);
  template <class Windows>
  bool answer(Type type, const Windows& windows, const WindowBlock& block, Results out);
};

}  // namespace unboxed::parts
