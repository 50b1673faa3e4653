/** Results of parts that are integers, which a double may not hold. None is ever rounded in silence. */

import type { Cells } from '../backend/cells.js';
import type { OfEach } from '../backend/parts.js';
import { checkFlag } from '../checks/options.js';
import { wrongType, wrongValue } from '../checks/refusals.js';
import { type Column, columnOf } from '../columns/column.js';
import type { Input } from '../columns/input.js';
import { allocate } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';
import type { CutSeries } from './cut-series.js';
import { type Destination, type Filled, filled, PART_KEYS, type PartOptions } from './into.js';

/** The options of a statistic of parts whose results are integers if the elements are. */
export interface IntegerOptions<Into extends Destination = Destination, Big extends boolean = boolean>
  extends PartOptions<Into> {
  /** For an integer kind: return an exact `Int64` column (`Uint64` for that kind), with null in place of NaN. */
  bigint?: Big | undefined;
}

export const INTEGER_KEYS = [...PART_KEYS, 'bigint'] as const;

/** The result of a method that takes `bigint`. */
export type Exact<Into extends Destination, Big extends boolean> = Big extends true
  ? Column<'Int64' | 'Uint64'>
  : Filled<Into>;

/**
 * A call whose last argument of its own is an `IntegerForm` of native/parts/folds/integers.h. Without remainders, it
 * stores Infinity for an integer that a double cannot hold. With them, it stores every nearest double, and then
 * what each of those leaves over.
 */
type OfIntegers<Own extends unknown[]> = OfEach<[...Own, withRemainders: boolean]>;

function integerAt(withRemainders: Float64Array, i: number): bigint {
  return BigInt(withRemainders[i]) + BigInt(withRemainders[withRemainders.length / 2 + i]);
}

function bigintColumn(op: string, input: Input, withRemainders: Float64Array): Column {
  const length = withRemainders.length / 2;
  const traits = traitsOf(input.traits.name === 'Uint64' ? 'Uint64' : 'Int64');
  const leastUpper = traits.name === 'Uint64' ? 0 : -(2 ** 31);
  const cells = allocate(op, traits, length);
  // Writing the two halves of each element is many times as fast as making a bigint.
  const halves = new Uint32Array(cells.buffer, cells.byteOffset, 2 * length);
  const validity = allocate(op, traitsOf('Uint8'), Math.ceil(length / 8)) as Uint8Array;
  for (let i = 0; i < length; i++) {
    const rounded = withRemainders[i];
    if (Number.isNaN(rounded)) continue;
    const roundedUpper = Math.floor(rounded / 2 ** 32);
    const lower = rounded - roundedUpper * 2 ** 32 + withRemainders[length + i];
    const upper = roundedUpper + Math.floor(lower / 2 ** 32);
    if (upper < leastUpper || upper >= leastUpper + 2 ** 32) {
      wrongValue(
        op,
        `the result of part ${i}`,
        `in the range of ${traits.name}`,
        integerAt(withRemainders, i),
      );
    }
    halves[2 * i] = lower;
    halves[2 * i + 1] = upper;
    validity[i >>> 3] |= 1 << (i & 7);
  }
  return columnOf(op, [{ traits, cells, length, validity: validity as Cells, offset: 0 }]);
}

/** Whether a result may lie beyond 2^53. Only a sum can be larger than the elements. */
function mayBeWide(op: string, { traits, length }: Input): boolean {
  return 2 ** (8 * traits.width) * (op === 'sum' ? length : 1) > 2 ** 53;
}

/** Finds a statistic of each part under the rules of the option `bigint`. `options` have been checked. */
export function exactResults<Into extends Destination, Big extends boolean, Own extends unknown[]>(
  op: string,
  cutSeries: CutSeries,
  options: IntegerOptions<Into, Big>,
  call: NoInfer<OfIntegers<Own>>,
  ...own: Own
): Exact<Into, Big> {
  const { into } = options;
  const wantsBigints = checkFlag(op, 'bigint', options.bigint);
  const input = cutSeries.input(op, options);
  const { count } = cutSeries.cut;
  const isInteger = input.traits.family !== 'float' && input.traits.family !== 'boolean';
  const findWithRemainders = (): Float64Array =>
    cutSeries.computeInto<[...Own, boolean]>(op, input, undefined, 2 * count, call, ...own, true);

  if (wantsBigints) {
    if (!isInteger) wrongType(op, 'with bigint, the vector', 'of an integer kind', cutSeries.series);
    if (into !== undefined) throw new TypeError(`${op}: takes bigint or into, not both`);
    return bigintColumn(op, input, findWithRemainders()) as Exact<Into, Big>;
  }
  const doubles = cutSeries.computeInto<[...Own, boolean]>(op, input, into, count, call, ...own, false);
  const inexact = isInteger && mayBeWide(op, input) ? doubles.indexOf(Number.POSITIVE_INFINITY) : -1;
  if (inexact >= 0) {
    const allowed = 'exact as a double (pass bigint: true for 64-bit results)';
    wrongValue(op, `the result of part ${inexact}`, allowed, integerAt(findWithRemainders(), inexact));
  }
  return filled(into, doubles) as Exact<Into, Big>;
}
