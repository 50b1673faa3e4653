/** The rank of each element within its slice or its window. */

import { backend } from '../backend/backend.js';
import { checkOptions } from '../checks/options.js';
import { RANK_KEYS, type RankOptions, readRankRules } from '../statistics/ranks.js';
import type { CutSeries } from './cut-series.js';
import { type Destination, type Filled, filled, type IntoOptions } from './into.js';

export interface PartRankOptions<Into extends Destination = Destination>
  extends RankOptions,
    IntoOptions<Into> {}

const PART_RANK_KEYS = [...RANK_KEYS, 'into'] as const;

export function ranksWithinParts<Into extends Destination>(
  op: string,
  cutSeries: CutSeries,
  options: PartRankOptions<Into> | undefined,
): Filled<Into> {
  const given = checkOptions(op, options, PART_RANK_KEYS);
  const { into } = given;
  const rules = readRankRules(op, given);
  const input = cutSeries.input(op, given);
  return filled(into, cutSeries.computeInto(op, input, into, input.length, backend.ranksOfEach, ...rules));
}
