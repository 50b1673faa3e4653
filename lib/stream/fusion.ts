/** Runs a stream and the fold that ends it as one loop, put together from the text of its stages. */
import { readable } from '../core/handles.js';
import type { ReadPrimitives } from '../core/primitives.js';
import type { KindName } from '../elements.js';
import { type AnyFunction, CopyCache, textOf } from '../loops/compile.js';
import { pull, RULES, type Stage } from './stages.js';

export type Step<A, X> = (acc: A, x: X, i: number) => A;

type Fused = (stages: readonly Stage[], step: AnyFunction, init: unknown) => unknown;

const loops = new CopyCache<Fused>();

/** `last` and all that feed it, each before its input, and its input before its other input. */
function stagesOf(last: Stage): Stage[] {
  const stages: Stage[] = [];
  for (const pending = [last]; pending.length > 0; ) {
    const stage = pending.pop() as Stage;
    stages.push(stage);
    if (stage.other) pending.push(stage.other);
    if (stage.input) pending.push(stage.input);
  }
  return stages;
}

function sourcesAmong(stages: readonly Stage[]): ReadPrimitives<KindName>[] {
  return stages.filter(({ rule }) => rule === 'source').map(({ value }) => value as ReadPrimitives<KindName>);
}

/** V8 boxes a loop's variable on every turn unless it can see that it starts as a number. */
function startingAs(name: string, value: unknown): string {
  return typeof value === 'number' ? `+${name}` : name;
}

function loopText(stages: readonly Stage[], init: unknown): string {
  let declarations = '';
  let declared = 0;
  function pullText(): string {
    const id = declared++;
    const { rule, value } = stages[id];
    const own = (text: string): string => text.replaceAll('$', `${id}`);
    declarations += own(`
      const { op: op$, f: f$, value: value$, traits: { get: get$, admit: admit$ } } = stages[$];
      let i$ = 0, state$ = ${startingAs('value$', value)}, held$ = state$;`);
    if (rule === 'source') declarations += own('const length$ = value$.length;');
    return own(RULES[rule].text).replace(/PULL|OTHER/g, pullText);
  }
  const body = pullText();
  return `(stages, step, init) => {
    ${declarations}
    let acc = ${startingAs('init', init)}, count = 0;
    done: for (;;) { let x; ${body} acc = step(acc, x, count++); }
    return acc;
  }`;
}

/** V8 would not optimise the loop of a longer stream. */
const MOST_FUSED_STAGES = 100;

/** Folds the elements of `last`. `use` is the callback that tells this use of `step` from others. */
export function fold<A, X>(op: string, last: Stage, step: Step<A, X>, init: A, use: AnyFunction = step): A {
  const stages = stagesOf(last);
  const sources = sourcesAmong(stages);
  let work = 0;
  for (const vector of sources) {
    readable(op, vector);
    work += vector.length;
  }
  let key = `${op} ${typeof init} ${textOf(use)}`;
  for (const { rule, traits, f } of stages) {
    const text = textOf(f);
    // With its length in front, no callback's text can pass for further stages.
    key = `${rule} ${traits.name} ${text.length} ${text} ${key}`;
  }
  const shape = `${stages.length} ${key}`;
  const fused = stages.length <= MOST_FUSED_STAGES && loops.find(shape, work, () => loopText(stages, init));

  let acc = init;
  if (fused) acc = fused(stages, step, init) as A;
  else {
    let count = 0;
    for (const x of pull(last)) acc = step(acc, x as X, count++);
  }
  for (const vector of sources) readable(op, vector);
  return acc;
}

/** The elements of `last` for `for...of`, which no loop of ours can fuse with. */
export function iterate(last: Stage): Generator<unknown> {
  for (const vector of sourcesAmong(stagesOf(last))) readable('stream', vector);
  return pull(last);
}
