import { checkComparator, checkRelation } from '../checks/arguments.js';
import { wrongType } from '../checks/refusals.js';
import { type Pass, passOver } from '../loops/pass.js';
import type { ElementOf, KindName } from '../storage/elements.js';
import { isVector, readableArgument, traitsOfUsable } from '../storage/handles.js';
import type { ReadableVector, ReadPrimitives, Traits } from '../storage/primitives.js';
import { ReadableTopic } from '../storage/topic.js';

type Relation<X, Y> = (x: X, y: Y, i: number) => unknown;

/** The sign of the first difference, or 0. `f` is a comparator if `orders`, and otherwise tests equality. */
function differenceLoop<X, Other extends KindName>(
  { op, source, length, get, f }: Pass<X, Relation<X, ElementOf<Other>>>,
  other: ReadPrimitives<Other>,
  { get: getOther }: Traits<Other>,
  orders: boolean,
): number {
  for (let i = 0, end = Math.min(length, other.length); i < end; i++) {
    const result = f(get(op, source, i), getOther(op, other, i), i) as number;
    if (orders ? result > 0 : !result) return 1;
    if (orders && result < 0) return -1;
  }
  return 0;
}

function difference<K extends KindName, Other extends KindName>(
  op: string,
  vector: ReadPrimitives<K>,
  other: ReadPrimitives<Other>,
  f: Relation<ElementOf<K>, ElementOf<Other>>,
  orders: boolean,
): number {
  if (!isVector(other)) wrongType(op, 'other', 'a vector', other);
  const pass = passOver(op, vector, f, traitsOfUsable(op, vector), other);
  const traits = traitsOfUsable<Other>(op, other);
  const byLength = Math.sign(vector.length - other.length);
  if (!orders && byLength !== 0) return byLength;
  return pass.run(differenceLoop<ElementOf<K>, Other>, other, traits, orders) || byLength;
}

/** Comparing whole vectors. */
export abstract class Comparisons<K extends KindName> extends ReadableTopic<K> {
  /** O(n). Whether `other`, of any kind, has the same length, and `equal` holds at each position. */
  equalsBy<Other extends KindName>(
    other: ReadableVector<Other>,
    equal: (x: ElementOf<K>, y: ElementOf<Other>, i: number) => unknown,
  ): boolean {
    checkRelation('equalsBy', equal, '(x, y) => key(x) === key(y)');
    return difference<K, Other>('equalsBy', this, other, equal, false) === 0;
  }

  /**
   * O(n). -1, 0 or 1, as this vector comes before, with or after `other` in dictionary order. Throws a TypeError
   * if that is of another kind.
   */
  compare(other: ReadableVector<K>): number {
    readableArgument('compare', 'other', other, traitsOfUsable('compare', this).name);
    return difference<K, K>('compare', this, other, this.kind.compare, true);
  }

  /** O(n). `compare` with a vector of any kind, by a comparator of elements. */
  compareBy<Other extends KindName>(
    other: ReadableVector<Other>,
    compare: (x: ElementOf<K>, y: ElementOf<Other>, i: number) => number | bigint,
  ): number {
    checkComparator('compareBy', compare);
    return difference<K, Other>('compareBy', this, other, compare, true);
  }
}

declare module '../storage/primitives.js' {
  interface ReadableVector<K> extends Comparisons<K> {}
}
