/** How `from` reads a source: through an accessor, and with values that a kind does not take as they are. */

import type { Cells } from '../backend/cells.js';
import { isIndexed } from '../checks/arguments.js';
import { checkOptions } from '../checks/options.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import { specialized, UNKNOWN_WORK } from '../loops/copies.js';
import { type InputOf, type KindName, wrongElement } from '../storage/elements.js';
import { allocate, copyOf } from '../storage/memory.js';
import type { Traits } from '../storage/primitives.js';
import { type Collector, cellsOfKind, checkNotDetached, formOf, trimmed } from './collector.js';
import { NULLS_KEYS, type NullPolicy, type NullsOptions, readNulls, refuseNull } from './nulls.js';

type Accessor = (item: unknown, index: number) => unknown;

const itself: Accessor = (item) => item;

/** How the items of a source become elements. */
export class Reading<K extends KindName> {
  /** Without `nulls` the caller has no such option, and a null is one more wrong value. */
  constructor(
    readonly op: string,
    readonly traits: Traits<K>,
    readonly accessor: Accessor = itself,
    readonly nulls?: NullPolicy,
  ) {}

  /** The element for a value that the kind does not accept, or `undefined` to leave it out. */
  adapt(x: unknown, position: number): InputOf<K> | undefined {
    const { op, traits, nulls } = this;
    const holdsNumbers = traits.family !== 'bigint' && traits.family !== 'boolean';
    if (typeof x === 'bigint' && holdsNumbers) return this.#exactly(x, position);
    if (nulls === undefined || (x !== null && x !== undefined)) return wrongElement(op, traits, x, position);
    if (nulls === 'raise') refuseNull(op, position, x);
    return nulls === 'nan' ? (Number.NaN as InputOf<K>) : undefined;
  }

  /** Pushes the element for the value `x`, if it has one. */
  pushTo(out: Collector<K>, x: unknown, position: number): void {
    const element = this.traits.accepts(x) ? (x as InputOf<K>) : this.adapt(x, position);
    if (element !== undefined) out.push(element);
  }

  #exactly(x: bigint, position: number): InputOf<K> {
    const { name, accepts } = this.traits;
    const near = name === 'Float32' ? Math.fround(Number(x)) : Number(x);
    if (accepts(near) && Number.isFinite(near) && BigInt(near) === x) return near as InputOf<K>;
    return wrongValue(this.op, `the bigint at position ${position}`, `one that ${name} holds exactly`, x);
  }
}

/** Reads the arguments after a source: an accessor and options, or only options. */
export function readingOf<K extends KindName>(
  op: string,
  traits: Traits<K>,
  second: unknown,
  third: unknown,
): Reading<K> {
  const isOptions = typeof second === 'object' && third === undefined;
  if (!isOptions && second !== undefined && typeof second !== 'function') {
    const hint = typeof second === 'string' ? ', such as (row) => row.name (or see column(rows, field))' : '';
    wrongType(op, 'the accessor', `a function${hint}`, second);
  }
  const options = checkOptions(op, (isOptions ? second : third) as NullsOptions | undefined, NULLS_KEYS);
  const accessor = isOptions ? undefined : (second as Accessor | undefined);
  return new Reading(op, traits, accessor, readNulls(op, traits, options));
}

function storeIndexed<K extends KindName>(
  reading: Reading<K>,
  source: ArrayLike<unknown>,
  length: number,
  out: Cells,
): number {
  const { accessor, traits } = reading;
  const { accepts, store } = traits;
  let count = 0;
  for (let i = 0; i < length; i++) {
    let x: unknown;
    // With no call of `adapt` in this loop, V8 moves its checks out of it.
    for (; i < length; i++) {
      x = accessor(source[i], i);
      if (!accepts(x)) break;
      store(out, count++, x as InputOf<K>);
    }
    const element = i < length ? reading.adapt(x, i) : undefined;
    if (element !== undefined) store(out, count++, element);
  }
  return count;
}

function pushIterated<K extends KindName>(
  reading: Reading<K>,
  source: Iterable<unknown>,
  out: Collector<K>,
): void {
  const { accessor, traits } = reading;
  let i = 0;
  for (const item of source) {
    const x = accessor(item, i);
    if (traits.accepts(x)) out.push(x as InputOf<K>);
    else reading.pushTo(out, x, i);
    i++;
  }
}

/** New cells of the elements that `reading` makes of `source`. */
export function converted<K extends KindName>(
  reading: Reading<K>,
  source: Iterable<unknown> | ArrayLike<unknown>,
): Cells {
  const { op, traits, accessor } = reading;
  const cells = cellsOfKind(op, traits, source);
  const callback = accessor === itself ? undefined : accessor;
  if (cells !== undefined && callback === undefined) return copyOf(op, traits, cells);
  if (!isIndexed(source)) {
    const out = traits.collector(op, 0);
    specialized(pushIterated<K>, UNKNOWN_WORK, traits.name, callback)(reading, source, out);
    return out.release();
  }
  const { length } = source;
  const out = allocate(op, traits, length);
  const count = specialized(storeIndexed<K>, length, traits.name + formOf(source), callback)(
    reading,
    source,
    length,
    out,
  );
  // The rest of an array that the accessor has detached would pass for nulls.
  checkNotDetached(op, source);
  return trimmed(traits, out, count);
}
