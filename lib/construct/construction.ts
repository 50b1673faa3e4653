import { checkFunction, wrongElement, wrongType } from '../checks.js';
import { fillCells } from '../core/bulk.js';
import { handleLike } from '../core/handles.js';
import { StaticTopic, TRAITS, type Traits } from '../core/primitives.js';
import { allocate } from '../core/storage.js';
import type { Cells, InputOf, KindName } from '../elements.js';

function generated<K extends KindName>(
  op: string,
  traits: Traits<K>,
  n: number,
  f: (i: number) => InputOf<K>,
): Cells {
  const cells = allocate(op, traits, n);
  for (let i = 0; i < n; i++) {
    const x = f(i);
    if (!traits.accepts(x)) wrongElement(op, traits, x, i);
    traits.store(cells, i, x);
  }
  return cells;
}

function streamed<K extends KindName>(op: string, traits: Traits<K>, source: Iterable<InputOf<K>>): Cells {
  let cells = allocate(op, traits, 8);
  let length = 0;
  for (const x of source) {
    if (!traits.accepts(x)) wrongElement(op, traits, x, length);
    if (length * traits.stride === cells.length) {
      const grown = allocate(op, traits, Math.max(length + 1, Math.min(2 * length, traits.maxLength)));
      grown.set(cells);
      cells = grown;
    }
    traits.store(cells, length++, x);
  }
  return cells.subarray(0, length * traits.stride);
}

/** Ways to make a `V`, mutable or not. */
export abstract class Construction<K extends KindName, V> extends StaticTopic<K> {
  /** O(n), a copy. The elements of `source`. Throws, naming the position, at one that the kind cannot hold. */
  from(source: Iterable<InputOf<K>> | ArrayLike<InputOf<K>>): V {
    if (typeof source !== 'object' || source === null) {
      wrongType('from', 'source', 'an iterable or array-like object', source);
    }
    const cells =
      Symbol.iterator in source && !Array.isArray(source)
        ? streamed('from', this[TRAITS], source)
        : generated(
            'from',
            this[TRAITS],
            (source as InputOf<K>[]).length,
            (i) => (source as InputOf<K>[])[i],
          );
    return handleLike(this, cells);
  }

  /** O(n). The given elements. Throws at one that the kind cannot hold. */
  of(...elements: InputOf<K>[]): V {
    return handleLike(
      this,
      generated('of', this[TRAITS], elements.length, (i) => elements[i]),
    );
  }

  /** O(n). `n` copies of `x`. Throws if the kind cannot hold `x`. */
  replicate(n: number, x: InputOf<K>): V {
    const traits = this[TRAITS];
    if (!traits.accepts(x)) wrongElement('replicate', traits, x);
    const cells = allocate('replicate', traits, n);
    fillCells(traits, cells, x);
    return handleLike(this, cells);
  }

  /** O(n). `f(0)` to `f(n - 1)`, stored as they come. Throws at one that the kind cannot hold. */
  generate(n: number, f: (i: number) => InputOf<K>): V {
    checkFunction('generate', 'f', f);
    return handleLike(this, generated('generate', this[TRAITS], n, f));
  }

  /** O(n). `x`, `x + 1` and so on, `n` in all. Throws if the kind cannot hold them. */
  enumFromN(x: InputOf<K> & (number | bigint), n: number): V {
    const traits = this[TRAITS];
    if (!traits.accepts(x) || typeof x === 'boolean') wrongElement('enumFromN', traits, x);
    const nth = (i: number): unknown => (traits.family === 'bigint' ? BigInt(x) + BigInt(i) : Number(x) + i);
    return handleLike(this, generated('enumFromN', traits, n, nth as (i: number) => InputOf<K>));
  }
}
