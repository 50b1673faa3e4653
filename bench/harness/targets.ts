/** The speeds and sizes that the library means to reach. */
import { isPresent, type Measurement, type Outcome } from './outcome.js';

export type Unit = 'ratio' | 'bytes' | 'nanoseconds';

export interface Target {
  readonly label: string;
  /** The contenders whose measurements `figure` takes. */
  readonly needs: readonly string[];
  readonly unit: Unit;
  readonly relation: '>=' | '<=';
  /** What must be reached, if anything. */
  readonly bound?: number | undefined;
  /** What is hoped for beyond that. */
  readonly aim?: number | undefined;
  figure(...measurements: Measurement[]): number;
}

export interface Verdict extends Omit<Target, 'needs' | 'figure'> {
  readonly figure?: number;
  readonly status: 'met' | 'missed' | 'skipped';
}

/** `name` is at least `bound` times as fast as `peer`. */
export function asFastAs(name: string, peer: string, bound: number, aim?: number): Target {
  return {
    label: `speed of ${name} / ${peer}`,
    needs: [name, peer],
    unit: 'ratio',
    relation: '>=',
    bound,
    aim,
    figure: (ours, theirs) => theirs.nanoseconds / ours.nanoseconds,
  };
}

/** `name` is at least `bound` times as fast as the fastest of `peers`. */
export function aheadOfAll(name: string, peers: readonly string[], bound: number): Target {
  return {
    ...asFastAs(name, 'the fastest peer', bound),
    needs: [name, ...peers],
    figure: (ours, ...theirs) => Math.min(...theirs.map((peer) => peer.nanoseconds)) / ours.nanoseconds,
  };
}

/** `name`, or the slowest of several, takes at most `bound` times the time of `peer`. */
export function within(name: string | readonly string[], peer: string, bound?: number, aim?: number): Target {
  return {
    label: `time of ${typeof name === 'string' ? name : 'the slowest'} / ${peer}`,
    needs: [peer, name].flat(),
    unit: 'ratio',
    relation: '<=',
    bound,
    aim,
    figure: (theirs, ...ours) => Math.max(...ours.map((m) => m.nanoseconds)) / theirs.nanoseconds,
  };
}

function summarised(
  label: string,
  ratios: readonly Target[],
  bound: number,
  summary: (figures: number[]) => number,
): Target {
  const needs = ratios.flatMap((ratio) => ratio.needs);
  const figure = (...all: Measurement[]): number =>
    summary(ratios.map((ratio) => ratio.figure(...ratio.needs.map((name) => all[needs.indexOf(name)]))));
  return { label, needs, unit: 'ratio', relation: '<=', bound, figure };
}

/** The geometric mean of some ratios of time is at most `bound`. */
export function geometricMean(label: string, ratios: readonly Target[], bound: number): Target {
  const mean = (figures: number[]): number => figures.reduce((a, b) => a * b) ** (1 / figures.length);
  return summarised(`${label}, geometric mean`, ratios, bound, mean);
}

export function worstOf(label: string, ratios: readonly Target[], bound: number): Target {
  return summarised(`${label}, worst`, ratios, bound, (figures) => Math.max(...figures));
}

/** `name` takes at most `nanoseconds` longer than `peer`. */
export function addsAtMost(name: string, peer: string, nanoseconds: number): Target {
  return {
    label: `time of ${name} - ${peer}`,
    needs: [name, peer],
    unit: 'nanoseconds',
    relation: '<=',
    bound: nanoseconds,
    figure: (ours, theirs) => ours.nanoseconds - theirs.nanoseconds,
  };
}

/** A call of `name`, or of any of several, allocates at most `bytes`. */
export function allocatesAtMost(name: string | readonly string[], bytes: number): Target {
  return {
    label: `allocation of ${typeof name === 'string' ? name : 'the greediest'}`,
    needs: [name].flat(),
    unit: 'bytes',
    relation: '<=',
    bound: bytes,
    figure: (...ours) => Math.max(...ours.map((m) => m.bytes ?? Number.NaN)),
  };
}

export function judge({ needs, figure: figureOf, ...goal }: Target, outcomes: readonly Outcome[]): Verdict {
  const needed = needs.map((name) => {
    const outcome = outcomes.find((candidate) => candidate.name === name);
    if (outcome === undefined) throw new Error(`"${goal.label}" names no contender: ${name}`);
    return outcome;
  });
  if (!needed.every(isPresent<Measurement>)) return { ...goal, status: 'skipped' };
  const figure = figureOf(...needed);
  const limit = goal.bound ?? (goal.aim as number);
  const met = goal.relation === '>=' ? figure >= limit : figure <= limit;
  return { ...goal, figure, status: met ? 'met' : 'missed' };
}
