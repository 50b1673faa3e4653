import type { InspectOptionsStylized, inspect } from 'node:util';
import { isVector, readable, whyUnusable } from '../core/handles.js';
import { TRAITS, VectorTopic } from '../core/primitives.js';
import { viewAs } from '../core/storage.js';
import type { KindName } from '../elements.js';
import { checkArrayFits } from './conversions.js';

/** How `util.inspect` and `console.log` show a vector. */
export abstract class Inspection<K extends KindName> extends VectorTopic<K> {
  [Symbol.for('nodejs.util.inspect.custom')](
    depth: number,
    options: InspectOptionsStylized,
    show: typeof inspect,
  ): unknown {
    if (!isVector(this)) return this;
    const title = `${this.constructor.name}(${this.length})`;
    const reason = whyUnusable(this);
    if (reason !== undefined) return `${title} <${reason}>`;
    if (depth < 0) return options.stylize(`[${title}]`, 'special');

    const { Storage, isExact, load } = this[TRAITS];
    const cells = readable('inspect', this);
    const length = Math.min(this.length, options.maxArrayLength ?? Number.POSITIVE_INFINITY);
    checkArrayFits('inspect', length, 256);
    const shown = Array.from({ length }, (_, i) => {
      const x = load(cells, i);
      return isExact(x) ? x : viewAs(Storage, cells)[i];
    });
    // The holes become "... n more items".
    shown.length = this.length;
    return `${title} ${show(shown, { ...options, depth: 0, showHidden: false })}`;
  }
}
