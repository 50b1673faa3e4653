/**
 * Compiled copies of the library's loops.
 *
 * V8 keeps type feedback per function literal, so a loop that has met many callbacks or kinds inlines none of
 * them. A copy compiled from the loop's text starts with feedback of its own. Such a loop must be
 * self-contained: it may name its parameters and the globals, and it defines no inner function, since some
 * bundlers wrap those in a helper.
 */

export type AnyFunction = (...args: never[]) => unknown;

/** On fewer elements than this, looking for a copy costs more than it saves. */
const SHORTEST_LOOKUP = 16;

/** A use of a loop earns its copy after this many elements in all, which take as long as compiling does. */
const WORK_BEFORE_COMPILING = 2000;

/** The most uses that one cache remembers. One that was forgotten only has to earn its copy again. */
const MOST_USES = 512;

let compiledSoFar = 0;

/** Evaluates the text of a function in the global scope. */
export function compile<F extends AnyFunction>(text: string): F {
  // V8 would give two equal sources the same function literal, and so the same feedback.
  return new Function(`'use strict'; return (${text}\n); // ${compiledSoFar++}`)();
}

export function textOf(f: AnyFunction): string {
  return Function.prototype.toString.call(f);
}

let copiesWork: boolean | undefined;

/** False if code generation is forbidden, or if a coverage tool has made our text refer to its counters. */
export function canCompile(): boolean {
  try {
    copiesWork ??= compile<() => boolean>(textOf(() => true))();
  } catch {
    copiesWork = false;
  }
  return copiesWork;
}

/** A bounded store of compiled functions, by use. */
export class CopyCache<F extends AnyFunction> {
  readonly #uses = new Map<string, { work: number; copy: F | undefined }>();

  /** The copy for the use `key`, which is about to visit `work` elements, if it has earned one. */
  find(key: string, work: number, write: () => string): F | undefined {
    let use = this.#uses.get(key);
    if (use === undefined) {
      if (this.#uses.size === MOST_USES) this.#uses.delete(this.#uses.keys().next().value as string);
      use = { work: 0, copy: undefined };
      this.#uses.set(key, use);
    }
    use.work += work;
    if (use.work >= WORK_BEFORE_COMPILING && canCompile()) use.copy ??= compile<F>(write());
    return use.copy;
  }
}

const caches = new Map<AnyFunction, CopyCache<AnyFunction>>();

/**
 * `loop`, or the copy of it that serves only these kinds and callbacks with this text. Fresh closures of one
 * literal share a copy. The callback's text is a key and nothing more: it is never compiled.
 */
export function specialized<F extends AnyFunction>(
  loop: F,
  work: number,
  kinds: string,
  callback?: AnyFunction,
): F {
  if (work < SHORTEST_LOOKUP) return loop;
  let cache = caches.get(loop);
  if (cache === undefined) {
    cache = new CopyCache();
    caches.set(loop, cache);
  }
  const key = callback === undefined ? kinds : `${kinds} ${textOf(callback)}`;
  return (cache.find(key, work, () => textOf(loop)) as F | undefined) ?? loop;
}

/** The work of a loop whose length is not known in advance. */
export const UNKNOWN_WORK: number = WORK_BEFORE_COMPILING;
