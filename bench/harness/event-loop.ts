/** Measures how long an async call holds up the event loop. */
import type { Contender } from './case.js';
import type { Target } from './targets.js';

/** A contender whose time is that of the longest turn of the event loop, from the call to the result. */
export function longestTurn<R>(
  name: string,
  call: () => Promise<R>,
  check: (result: R) => boolean,
): Contender {
  let longest = 0;
  return {
    name,
    async run() {
      let last = performance.now();
      const tick = (): void => {
        const now = performance.now();
        longest = Math.max(longest, now - last);
        last = now;
      };
      longest = 0;
      const timer = setInterval(tick, 1);
      const result = await call();
      tick();
      clearInterval(timer);
      return result;
    },
    check,
    ownTime: () => longest * 1e6,
  };
}

/** None of the contenders that `longestTurn` has made under these names takes more than 10 ms. */
export function noLongTurn(needs: readonly string[]): Target {
  return {
    label: 'longest turn of the event loop',
    needs,
    unit: 'nanoseconds',
    relation: '<=',
    bound: 10e6,
    figure: (...all) => Math.max(...all.map(({ nanoseconds }) => nanoseconds)),
  };
}
