/** The back end in WebAssembly: each function of the core, and what a host must add to them. */

import { defer } from '../../platform/node.js';
import type { Cells, NativeType } from '../cells.js';
import { hasTimeLeft, whenTimeAllows } from '../turns.js';
import { allocatedScratch, Instance } from './instance.js';
import { WasmJob } from './jobs.js';

type Functions = Record<string, (...args: never[]) => unknown>;

/** The instance for calls that belong to no job. Once it is spent it is dropped, and the collector frees its memory. */
let current: Instance | undefined;

function call(name: string, args: unknown[]): unknown {
  if (args[0] instanceof WasmJob) return args[0].call(name, args.slice(1));
  current ??= new Instance();
  const instance = current;
  try {
    return instance.call(name, args);
  } finally {
    if (instance.isSpent()) current = undefined;
  }
}

/** There is no other thread, so a task runs on this one, in a later turn that has time left. */
function startJob(job: unknown, done: (error: unknown, status: unknown) => void): void {
  const run = (): void => {
    let status: unknown = 0;
    let failure: unknown;
    try {
      status = call('runJob', [job]);
    } catch (error) {
      failure = error;
    }
    done(failure, status);
  };
  defer(() => (hasTimeLeft() ? run() : whenTimeAllows(run)));
}

/** Views the elements as unsigned integers of their width, so that moving them keeps every bit of a NaN. */
function wordsOf(type: NativeType, { buffer, byteOffset, byteLength }: Cells): Uint8Array {
  const Words = type < 2 ? Uint8Array : type < 4 ? Uint16Array : type < 7 ? Uint32Array : BigUint64Array;
  return new Words(buffer as ArrayBuffer, byteOffset, byteLength / Words.BYTES_PER_ELEMENT) as Uint8Array;
}

export function loadWasm(): Functions {
  current = new Instance();
  const core: Functions = {};
  for (const name of current.functionNames()) core[name] = (...args) => call(name, args);

  return {
    ...core,
    instructionSets: () => ['wasm'],
    useInstructionSet() {},
    setThreads() {},
    scratchBytes: allocatedScratch,
    adviseHugePages() {},

    // The engine does these where the elements lie, in less time than the copies would take.
    fill(type: NativeType, cells: Cells) {
      const words = wordsOf(type, cells);
      words.fill(words[0]);
    },
    reverse(type: NativeType, cells: Cells) {
      wordsOf(type, cells).reverse();
    },

    openJob: (expectedBytes: number) => new WasmJob(expectedBytes),
    closeJob: (job: unknown) => (job instanceof WasmJob ? job.close() : call('closeJob', [job])),
    startJob,
  };
}
