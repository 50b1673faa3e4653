/** A k-d tree of points in the plane, built by `select` in O(n log n), with no node objects. */
import { Float64MVector, Uint32MVector } from 'unboxed-vector';

export type Point = readonly [x: number, y: number];

/** Scanning this many points is quicker than descending further. */
const LEAF = 32;

/** Each range of the columns is a subtree, whose middle element splits it, on x and y by turns. */
export class KdTree {
  readonly #axes: [Float64MVector, Float64MVector];
  readonly #ids: Uint32MVector;

  constructor(points: readonly Point[]) {
    const column = (axis: number) => Float64MVector.generate(points.length, (i) => points[i][axis]);
    this.#axes = [column(0), column(1)];
    this.#ids = Uint32MVector.enumFromN(0, points.length);
    KdTree.#split(...this.#axes, this.#ids);
  }

  static #split(keys: Float64MVector, others: Float64MVector, ids: Uint32MVector): void {
    if (ids.length <= LEAF) return;
    const middle = ids.length >>> 1;
    // The other coordinate and the id move with each key. Slices are views, so the halves split in place.
    keys.select(middle, { carry: [others, ids] });
    KdTree.#split(others.take(middle), keys.take(middle), ids.take(middle));
    KdTree.#split(others.drop(middle + 1), keys.drop(middle + 1), ids.drop(middle + 1));
  }

  /** The positions, in the constructor's list, of the points in the box from `low` to `high`, edges included. */
  within(low: Point, high: Point): number[] {
    const found: number[] = [];
    const visit = (i: number): void => {
      const isInside = this.#axes.every(
        (keys, axis) => low[axis] <= keys.read(i) && keys.read(i) <= high[axis],
      );
      if (isInside) found.push(this.#ids.read(i));
    };
    const search = (start: number, end: number, axis: number): void => {
      if (end - start <= LEAF) {
        for (let i = start; i < end; i++) visit(i);
        return;
      }
      const middle = (start + end) >>> 1;
      const split = this.#axes[axis].read(middle);
      visit(middle);
      if (low[axis] <= split) search(start, middle, 1 - axis);
      if (split <= high[axis]) search(middle + 1, end, 1 - axis);
    };
    search(0, this.#ids.length, 0);
    return found;
  }
}
