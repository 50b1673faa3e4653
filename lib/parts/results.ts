/** Reads the argument of `broadcast`. */

import { wrongValue } from '../checks/refusals.js';
import { checkAttached, isValid } from '../columns/chunks.js';
import { chunksOfPieces, piecesOfRows } from '../columns/sources.js';
import { elementAt } from '../storage/handles.js';
import { allocate } from '../storage/memory.js';
import { traitsOf } from '../storage/registry.js';

const ADVICE = 'there must be one for each part';

/** Returns one double for each of `count` parts, with NaN for a null. Throws at an integer that would round. */
export function readResults(op: string, results: unknown, count: number): Float64Array {
  const chunks = chunksOfPieces(op, piecesOfRows(op, 'results', results, count, ADVICE));
  checkAttached(op, chunks);
  const [first] = chunks;
  if (chunks.length === 1 && first.traits.name === 'Float64' && !first.validity)
    return first.cells as Float64Array;

  const doubles = allocate(op, traitsOf('Float64'), count) as Float64Array;
  let part = 0;
  for (const chunk of chunks) {
    for (let i = 0; i < chunk.length; i++, part++) {
      const result = isValid(chunk, i) ? elementAt(op, chunk.traits, chunk.cells, i) : Number.NaN;
      doubles[part] = Number(result);
      if (typeof result === 'bigint' && BigInt(doubles[part]) !== result) {
        wrongValue(op, `results[${part}]`, 'an integer that a double holds exactly', result);
      }
    }
  }
  return doubles;
}
