/** Checks of an object of options. */
import { setting } from '../platform/node.js';
import { wrongType, wrongValue } from './refusals.js';

/** Whether `UNBOXED_CHECKS=1` asks for the checks that are too slow for every run. */
export const CHECKS: boolean = setting('UNBOXED_CHECKS') === '1';

const NO_OPTIONS = Object.freeze({});

/** Some names of the options in `T`. */
export type OptionNames<T> = readonly (keyof T & string)[];

/** `Names`, if it holds every option in `T`. Otherwise nothing fits this type, and the compiler names what is missing. */
export type AllOptionNames<T, Names extends OptionNames<T>> = Names &
  (keyof T extends Names[number] ? unknown : { readonly missing: Exclude<keyof T, Names[number]> });

/**
 * Checks that `options`, if given, is an object with no key outside `known`. A call compiles only if `known` lists
 * exactly the keys of the type of `options`, so the message cannot disagree with the method's declaration.
 */
export function checkOptions<T extends object, const Names extends OptionNames<T>>(
  op: string,
  options: T | undefined,
  known: AllOptionNames<T, Names>,
): Partial<T> {
  if (options === undefined) return NO_OPTIONS;
  if (typeof options !== 'object' || options === null || Symbol.iterator in options) {
    wrongType(op, 'options', 'a plain object', options);
  }
  for (const key in options) {
    if (!known.includes(key)) {
      wrongType(op, 'each option', `one of ${known.join(', ')}`, key);
    }
  }
  return options;
}

/** For a method that has no options, where a sibling has. */
export function checkNoOptions(op: string, options: undefined): void {
  if (options !== undefined) wrongType(op, 'options', 'absent', options);
}

/** Checks an option that is false unless given. */
export function checkFlag(op: string, what: string, flag: boolean | undefined): boolean {
  if (flag !== undefined && typeof flag !== 'boolean') wrongType(op, what, 'a boolean', flag);
  return flag === true;
}

export function checkChoice<T extends string>(op: string, what: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  const refuse = typeof value === 'string' ? wrongValue : wrongType;
  return refuse(op, what, `one of ${choices.join(', ')}`, value);
}
