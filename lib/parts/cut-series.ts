/** A series with a cut of it, and the steps that every statistic of its parts shares. */

import { backend } from '../backend/backend.js';
import type { Cells } from '../backend/cells.js';
import type { OfEach } from '../backend/parts.js';
import { refuseBooleans } from '../checks/refusals.js';
import { checkNans, type Input, inputOf, refuseNans, type StatisticOptions } from '../columns/input.js';
import type { Series } from '../columns/series.js';
import type { KindName } from '../storage/elements.js';
import { allocate } from '../storage/memory.js';
import { TRAITS, type Vector } from '../storage/primitives.js';
import { traitsOf } from '../storage/registry.js';
import type { Cut } from './cuts.js';
import { cellsFor, type Destination, type Filled, filled, type PartOptions } from './into.js';

export class CutSeries {
  constructor(
    readonly series: Series<KindName>,
    readonly cut: Cut,
  ) {}

  /** Returns this, or throws if the series is of kind `Bool`. */
  numeric(op: string): this {
    if (this.series[TRAITS].family === 'boolean') refuseBooleans(op, 'the elements');
    return this;
  }

  /** Reads `nan` and `where`, and throws if `nan` is `'raise'` and a part holds a NaN. */
  input(op: string, { nan, where }: StatisticOptions): Input {
    const input = inputOf(op, this.series, { nan, where });
    if (input.nan !== 'raise') return input;
    if ((this.cut.within ?? this.cut).isPartial) {
      const nans =
        this.#total(op, input) -
        this.#total(op, inputOf(op, this.series, { nan: 'omit', where: input.where }));
      if (nans > 0) refuseNans(op, nans);
    } else {
      checkNans(op, input);
    }
    return input;
  }

  /** Has the core fill `length` new cells of `kind`. `own` are the arguments that are particular to `call`. */
  compute<Own extends unknown[]>(
    op: string,
    input: Input,
    kind: KindName,
    length: number,
    call: OfEach<Own>,
    ...own: Own
  ): Cells {
    const out = allocate(op, traitsOf(kind), length);
    call(input.traits.nativeType, input.native, ...own, out, ...this.cut.native(op));
    return out;
  }

  /** The same for doubles, which go to the cells of `into` if the user gave that option. */
  computeInto<Own extends unknown[]>(
    op: string,
    input: Input,
    into: Destination,
    length: number,
    call: OfEach<Own>,
    ...own: Own
  ): Float64Array {
    const cut = this.cut.native(op);
    const out = cellsFor(op, into, length, [input.native, own, cut]);
    call(input.traits.nativeType, input.native, ...own, out, ...cut);
    return out;
  }

  /** A new vector of `kind` with one result for each part. */
  each<K extends KindName, Own extends unknown[]>(
    op: string,
    options: StatisticOptions,
    kind: K,
    call: OfEach<Own>,
    ...own: Own
  ): Vector<K> {
    const input = this.input(op, options);
    return traitsOf(kind).immutable(this.compute(op, input, kind, this.cut.count, call, ...own));
  }

  /** One double for each part, in the option `into` or else in a new vector. */
  doubles<Into extends Destination, Own extends unknown[]>(
    op: string,
    options: PartOptions<Into>,
    call: OfEach<Own>,
    ...own: Own
  ): Filled<Into> {
    const { into } = options;
    return filled(into, this.computeInto(op, this.input(op, options), into, this.cut.count, call, ...own));
  }

  /** The number of values in all slices. */
  #total(op: string, input: Input): number {
    const slices = new CutSeries(this.series, this.cut.within ?? this.cut);
    const counts = slices.compute(op, input, 'Uint32', slices.cut.count, backend.countEach) as Uint32Array;
    return counts.reduce((total, count) => total + count, 0);
  }
}
