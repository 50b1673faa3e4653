/**
 * Peers in Python, on one thread. Each is a script of this folder, with the name of an operation as its argument. A job
 * is a line that describes the inputs, and then the arrays end to end. peer.py is the other end.
 */
import type { Entry } from '../harness/case.js';
import { fromRoot, ifInstalled } from './installed.js';
import { peerProcess, type Reply } from './peer-process.js';

export interface PythonJob {
  /** A file of this folder, such as `columns_peer.py`. */
  readonly script: string;
  /** A function of the script. */
  readonly operation: string;
  /** Makes the inputs of a turn: the arguments of `operation`. A typed array arrives as a numpy array. */
  inputs(seed: number): Readonly<Record<string, unknown>>;
  check(answer: Float64Array): boolean;
}

/** Nothing is inherited: variables meant for other builds of its libraries can mislead Python's. */
const ENV = {
  NUMBA_NUM_THREADS: '1',
  OMP_NUM_THREADS: '1',
  OPENBLAS_NUM_THREADS: '1',
  POLARS_MAX_THREADS: '1',
  PYTHONDONTWRITEBYTECODE: '1',
};

function encode(inputs: Readonly<Record<string, unknown>>): (string | Uint8Array)[] {
  const parameters: Record<string, unknown> = {};
  const arrays: [name: string, dtype: string, size: number][] = [];
  const pieces: Uint8Array[] = [];
  for (const [name, value] of Object.entries(inputs)) {
    if (ArrayBuffer.isView(value)) {
      arrays.push([name, value.constructor.name.replace(/Big|Array/g, '').toLowerCase(), value.byteLength]);
      pieces.push(new Uint8Array(value.buffer, value.byteOffset, value.byteLength));
    } else {
      parameters[name] = value;
    }
  }
  return [`${JSON.stringify({ parameters, arrays })}\n`, ...pieces];
}

export function python(name: string, { script, operation, inputs, check }: PythonJob): Entry {
  return ifInstalled(name, 'conda/bin/python', (program) => {
    const send = peerProcess([program, fromRoot(`bench/peers/${script}`), operation], ENV);
    let given: ReturnType<PythonJob['inputs']> = {};
    return {
      prepare(seed) {
        given = inputs(seed);
      },
      run: () => send(encode(given)),
      check: (reply: Reply) => check(reply.answer),
      ownTime: (reply: Reply) => reply.nanoseconds,
    };
  });
}
