/** Taking in values one at a time: the results of callbacks, and what is pushed to a builder. */
import { wrongElement } from '../checks.js';
import { Buffering } from '../construct/builder.js';
import { CHECKS, checkNotFrozen } from '../core/frozen.js';
import type { Codec } from '../core/primitives.js';
import type { ElementOf, InputOf, KindName, Layout } from '../elements.js';

export interface Intake<K extends KindName> {
  /** `x` as it would read back from a vector. Throws, naming `position`, if the kind cannot hold it. */
  admit(op: string, x: unknown, position?: number): ElementOf<K>;
  /** An empty builder whose errors name `op`. */
  builder(op: string, capacity: number): Buffering<K>;
}

function roundingOf({ name, family }: Layout<KindName>): (x: never) => unknown {
  if (name === 'Float32') return Math.fround;
  if (family === 'bigint') return (x: bigint | number) => (typeof x === 'bigint' ? x : BigInt(x));
  // Adding zero turns -0, which no integer holds, into +0.
  return family === 'integer' || family === 'halves' ? (x: number) => x + 0 : (x) => x;
}

export function intakeOf<K extends KindName>(layout: Layout<K>, { accepts, store }: Codec<K>): Intake<K> {
  const { stride, width } = layout;
  const round = roundingOf(layout) as (x: unknown) => ElementOf<K>;

  class Builder extends Buffering<K> {
    push(x: InputOf<K>): void {
      const i = this.size;
      if (!accepts(x)) wrongElement(this.op, layout, x, i);
      if (i * stride >= this.cells.length) this.reserve(1);
      if (CHECKS) checkNotFrozen(this.op, this.cells, i * width, width);
      store(this.cells, i, x);
      this.size = i + 1;
    }
  }

  return {
    admit: (op, x, position) => (accepts(x) ? round(x) : wrongElement(op, layout, x, position)),
    builder: (op, capacity) => new Builder(op, layout.name, capacity),
  };
}
