import * as library from 'unboxed-vector';
import { KIND_NAMES, makeInput } from '../patterns.js';
import { useEveryKind } from '../specialisation/every-kind.js';

/** Runs the callback loops on every kind with several callbacks, short and long, as a large program will have. */
export function useOtherCallbacks(): void {
  useEveryKind();
  const maps = [<X>(x: X) => x, <Y>(y: Y) => y, <Z>(z: Z, _: unknown) => z];
  const tests = [(x: unknown) => !x, (_: unknown, i: number) => i % 3, (x: unknown) => Number(x) > 0];
  for (const kind of KIND_NAMES) {
    const Class: library.MVectorClass = Reflect.get(library, `${kind}MVector`);
    for (const n of [10, 10, 3000]) {
      const vector = Class.wrap(makeInput(kind, 'random', n));
      for (const [i, f] of maps.entries()) {
        const kept = vector.stream().map(f).filter(tests[i]);
        vector.map(f).filter(tests[i]).foldl(f, i);
        vector.clone().sortBy(i === 0 ? vector.kind.compare : (a, b) => Number(b) - Number(a));
        if (kind === 'Bool') kept.count();
        else kept.mapTo(library.Float64Vector, Number).sum();
        if (kind.startsWith('Float') || kind.endsWith('32')) (kept as library.Stream<'Int32'>).sum();
      }
    }
  }
}
