/** What the command lines share. */
import { readFileSync } from 'node:fs';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { Run } from './report.js';

/** A mistake of the user's, which is shown without a stack. */
export class UsageError extends Error {}

type Options = NonNullable<ParseArgsConfig['options']>;
type Values<O extends Options> = ReturnType<typeof parseArgs<{ options: O }>>['values'];

export async function command<O extends Options>(
  usage: string,
  options: O,
  main: (values: Values<O>, positionals: string[]) => void | Promise<void>,
): Promise<void> {
  if (process.argv.includes('--help')) return console.log(usage);
  try {
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    await main(values as Values<O>, positionals);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (!(error instanceof UsageError || code?.startsWith('ERR_PARSE_ARGS'))) throw error;
    console.error(`${message}\n\n${usage}`);
    process.exitCode = 2;
  }
}

export function positiveNumber(option: string, text: string): number {
  const value = Number(text);
  if (value > 0 && Number.isFinite(value)) return value;
  throw new UsageError(`${option} must be a positive number, but is ${text}`);
}

export function readRun(file: string): Run {
  try {
    const run: Run = JSON.parse(readFileSync(file, 'utf8'));
    if (!Array.isArray(run.cases)) throw new Error('it has no cases');
    return run;
  } catch (error) {
    throw new UsageError(`${file} is not a run saved by --json: ${(error as Error).message}`);
  }
}
