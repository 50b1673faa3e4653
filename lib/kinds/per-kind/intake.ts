/** Taking in values one at a time: the elements and results of callback loops, and what is pushed to a builder. */

import { CHECKS } from '../../checks/options.js';
import { Builder, refuseSecondElement } from '../../construction/builder.js';
import { Collector } from '../../construction/collector.js';
import {
  type ElementOf,
  type InputOf,
  type KindName,
  type Layout,
  wrongElement,
} from '../../storage/elements.js';
import { checkNotFrozen } from '../../storage/frozen.js';
import { FAULTS } from '../../storage/guard.js';
import { failIndex, failUnsafeInt } from '../../storage/handles.js';
import { CELLS, type Traits } from '../../storage/primitives.js';
import { accepts, asStored, isExact, load, store } from './codec.js';
import { IS_INT } from './this-kind.js';

type Intake<K extends KindName> = Pick<Traits<K>, 'get' | 'admit' | 'collector' | 'builder'>;

export function intakeOf<K extends KindName>(layout: Layout<K>): Intake<K> {
  const { stride, width } = layout;

  class OwnCollector extends Collector<K> {
    push(x: InputOf<K>): void {
      if (!accepts(x)) wrongElement(this.op, layout, x, this.length);
      if (this.end * stride >= this.cells.length) this.reserve(1);
      const i = this.end;
      if (CHECKS) checkNotFrozen(this.op, this.cells, i * width, width);
      store(this.cells, i, x);
      this.end = i + 1;
    }
  }

  class VectorBuilder extends Builder<K> {
    readonly #collector: OwnCollector;

    constructor(collector: OwnCollector) {
      super(collector);
      this.#collector = collector;
    }

    push(x: InputOf<K>): void {
      if (arguments.length > 1) refuseSecondElement();
      this.#collector.push(x);
    }
  }

  return {
    get(op, vector, i) {
      const cells = vector[CELLS];
      if (!((IS_INT ? 2 * i : i) in cells)) throw failIndex(op, vector, i);
      const x = load(cells, i);
      if (IS_INT && FAULTS[+!isExact(x)] === undefined) failUnsafeInt(op, cells, i);
      return x as ElementOf<K>;
    },
    admit: (op, x, position) =>
      FAULTS[+!accepts(x)] === undefined
        ? wrongElement(op, layout, x, position)
        : (asStored(x) as ElementOf<K>),
    collector: (op, capacity) => new OwnCollector(op, layout.name, capacity),
    builder: (capacity) => new VectorBuilder(new OwnCollector('builder', layout.name, capacity)),
  };
}
