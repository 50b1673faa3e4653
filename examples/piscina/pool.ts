/** One vector in shared memory, whose rows a pool of worker threads sorts in place. */
import { Piscina } from 'piscina';
import { Float64MVector } from 'unboxed-vector';

export function sharedVector(length: number): Float64MVector {
  return Float64MVector.wrap(
    new Float64Array(new SharedArrayBuffer(length * Float64Array.BYTES_PER_ELEMENT)),
  );
}

/** Sorts each run of `rowLength` elements, and resolves to their medians. */
export async function sortRows(table: Float64MVector, rowLength: number): Promise<number[]> {
  // Any other buffer would reach the workers as a copy, and their work would be lost.
  if (!(table.view().buffer instanceof SharedArrayBuffer)) {
    throw new TypeError('the vector must be in shared memory: see sharedVector');
  }
  const rows = Array.from({ length: Math.ceil(table.length / rowLength) }, (_, i) =>
    table.drop(i * rowLength).take(rowLength),
  );
  const pool = new Piscina<Float64Array, number>({ filename: new URL('worker.js', import.meta.url).href });
  try {
    // A vector cannot cross between threads, but its typed array can. No two rows overlap, so none needs a lock.
    return await Promise.all(rows.map((row) => pool.run(row.view())));
  } finally {
    await pool.destroy();
  }
}
