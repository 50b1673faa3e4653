/** The two classes of one kind. */

import type { Cells } from '../../backend/cells.js';
import { checkCount, isList } from '../../checks/arguments.js';
import { CHECKS } from '../../checks/options.js';
import {
  type Accessors,
  checkedAccessors,
  checkedExchange,
  checkedRead,
  checkedSwap,
  checkedWrite,
} from '../../storage/checked-access.js';
import { compare, type ElementOf, type KindName, type Layout } from '../../storage/elements.js';
import { markFrozen } from '../../storage/frozen.js';
import { FAULTS } from '../../storage/guard.js';
import { readable, viewable } from '../../storage/handles.js';
import { zeros } from '../../storage/memory.js';
import {
  CELLS,
  type Codec,
  type Kind,
  MUTABLE,
  type MVector,
  type ReadPrimitives,
  TRAITS,
  type Traits,
  type Vector,
} from '../../storage/primitives.js';
import { install } from '../../storage/topic.js';
import { completeClasses, Readable } from '../fronts.js';
import { ACCEPTS, cellAccessors } from './accessors.js';
import { accepts, asStored, copy, isExact, load, store, swap } from './codec.js';
import { intAccessors, wideReader } from './int-accessors.js';
import { intakeOf } from './intake.js';
import { SHORT_LOOPS } from './short.js';
import { IS_INT } from './this-kind.js';

/** Passed to a constructor in place of a length, to adopt cells. Users cannot name it. */
const ADOPT = Symbol('adopt');

function accessors(): Accessors {
  if (CHECKS) return checkedAccessors();
  const refusals = [checkedWrite, checkedSwap, checkedExchange] as const;
  if (!IS_INT) return cellAccessors(CELLS, ACCEPTS, checkedRead, ...refusals);
  const readWide = wideReader(CELLS, Number.isInteger, FAULTS, 2 ** 32, 2 ** 106, checkedRead);
  return intAccessors(CELLS, ACCEPTS, Number.isInteger, Math.floor, FAULTS, 2 ** 32, readWide, ...refusals);
}

export function classesOf<K extends KindName>(layout: Layout<K>): Kind<K> {
  const { name, stride, maxLength } = layout;
  const revoked = new layout.Cells(0);

  abstract class Either extends Readable implements ReadPrimitives<K> {
    [CELLS]: Cells = revoked;
    declare readonly [TRAITS]: Traits<K>;
    declare readonly [MUTABLE]: boolean;
    declare read: ReadPrimitives<K>['read'];
    declare unsafeRead: ReadPrimitives<K>['unsafeRead'];
    #length = 0;

    constructor(cells: Cells) {
      super();
      this[CELLS] = cells;
      this.#length = cells.length / stride;
    }

    get length(): number {
      return this.#length;
    }

    set length(_: number) {
      throw new TypeError('length: a vector keeps its length; use take, grow or a builder');
    }

    get kind(): Kind<K> {
      return kind;
    }

    sliceN(start: number, length: number): this {
      const cells = viewable('sliceN', this);
      checkCount('sliceN', 'start', start, this.#length);
      checkCount('sliceN', 'length', length, this.#length - start);
      const view = cells.subarray(start * stride, (start + length) * stride);
      return (this[MUTABLE] ? new Mutable(ADOPT, view) : new Immutable(ADOPT, view)) as Either as this;
    }

    [Symbol.iterator](): IterableIterator<ElementOf<K>> {
      readable('iteration', this);
      return new Elements(this);
    }
  }

  class Immutable extends Either {
    constructor(token: typeof ADOPT, cells: Cells) {
      if (token !== ADOPT) throw new TypeError(`${name}Vector has no constructor: use from, of or create`);
      super(cells);
    }
  }

  function zerosFor(length: number): Cells {
    const op = `new ${name}MVector`;
    if (isList(length)) throw new TypeError(`${op}: takes a length; for elements, use ${name}MVector.from`);
    return zeros(op, layout, length);
  }

  class Mutable extends Either {
    constructor(length: number | typeof ADOPT, cells?: Cells) {
      super(length === ADOPT ? (cells as Cells) : zerosFor(length));
    }
  }

  class Elements implements IterableIterator<ElementOf<K>> {
    readonly #vector: Either;
    #index = 0;

    constructor(vector: Either) {
      this.#vector = vector;
    }

    next(): IteratorResult<ElementOf<K>> {
      const done = this.#index >= this.#vector.length;
      const value = done ? undefined : traits.get('iteration', this.#vector, this.#index++);
      return { done, value } as IteratorResult<ElementOf<K>>;
    }

    [Symbol.iterator](): this {
      return this;
    }
  }
  // Where JavaScript has iterator helpers, they come from here.
  Object.setPrototypeOf(Elements.prototype, Object.getPrototypeOf(Object.getPrototypeOf([].values())));

  const { read, unsafeRead, ...writers } = accessors();
  install(Either.prototype, { read, unsafeRead });
  install(Mutable.prototype, { ...writers, [ACCEPTS]: IS_INT ? Number.isSafeInteger : accepts });

  const traits: Traits<K> = {
    ...layout,
    ...({ accepts, asStored, isExact, load, store, copy, swap } as Codec<K>),
    ...intakeOf(layout),
    short: SHORT_LOOPS,
    revoked,
    mutable: (cells) => new Mutable(ADOPT, cells) as unknown as MVector<K>,
    immutable(cells) {
      if (CHECKS) markFrozen(cells);
      return new Immutable(ADOPT, cells) as unknown as Vector<K>;
    },
  };
  const kind: Kind<K> = Object.freeze({
    name,
    ...completeClasses(traits, Immutable, Mutable),
    compare,
    maxLength,
  });
  return kind;
}
