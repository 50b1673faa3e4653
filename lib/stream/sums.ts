/** The sum of a stream, with the guarantees of the sum of a vector. */
import { wrongType, wrongValue } from '../checks.js';
import { fold } from './fusion.js';
import type { Stage } from './stages.js';

/** Knuth's TwoSum. The errors go to four places in turn, so that no addition waits for the last one's store. */
function floatSum(stage: Stage): number {
  const errors = new Float64Array(4);
  const add = (sum: number, x: number, i: number): number => {
    const next = sum + x;
    const added = next - sum;
    errors[i & 3] += sum - (next - added) + (x - added);
    return next;
  };
  const sum = fold('sum', stage, add, 0);
  const error = errors[0] + errors[1] + errors[2] + errors[3];
  return Number.isFinite(error) ? sum + error : sum;
}

/** Adds in a double while that is exact, and moves the total so far to a bigint when it would not be. */
function integerSum(stage: Stage): number {
  let moved = 0n;
  const move = (sum: number, x: number): void => {
    moved += BigInt(sum) + BigInt(x);
  };
  const add = (sum: number, x: number): number => {
    const next = sum + x;
    if (Math.abs(next) < 2 ** 53) return next;
    move(sum, x);
    return 0;
  };
  const rest = fold('sum', stage, add, 0);
  const total = moved + BigInt(rest);
  if (!Number.isSafeInteger(Number(total))) wrongValue('sum', 'the total', 'a safe integer', total);
  return Number(total);
}

export function sumOf(stage: Stage): number | bigint {
  const { family, name } = stage.traits;
  if (family === 'boolean') wrongType('sum', 'the kind', 'numeric', name);
  if (family === 'bigint') return fold('sum', stage, (sum: bigint, x: bigint) => sum + x, 0n);
  return family === 'float' ? floatSum(stage) : integerSum(stage);
}
