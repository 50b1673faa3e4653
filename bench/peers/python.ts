/**
 * Peers in Python, on one thread. Each turn starts a script of this folder, with the name of an operation and a
 * description of the inputs as arguments, and the arrays end to end on its input. It warms up, times itself, and
 * writes doubles: the nanoseconds, then the answer. peer.py is the other end.
 */
import { execFileSync } from 'node:child_process';
import type { Entry } from '../harness/case.js';
import { fromRoot, ifInstalled } from './installed.js';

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

function encode(inputs: Readonly<Record<string, unknown>>): [description: string, bytes: Uint8Array] {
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
  return [JSON.stringify({ parameters, arrays }), Buffer.concat(pieces)];
}

export function python(name: string, { script, operation, inputs, check }: PythonJob): Entry {
  return ifInstalled(name, 'conda/bin/python', (program) => {
    let given: ReturnType<PythonJob['inputs']> = {};
    return {
      prepare(seed) {
        given = inputs(seed);
      },
      run() {
        const [description, input] = encode(given);
        const args = [fromRoot(`bench/peers/${script}`), operation, description];
        const reply = execFileSync(program, args, { input, env: ENV, maxBuffer: 2 ** 30 });
        return new Float64Array(new Uint8Array(reply).buffer);
      },
      check: (reply: Float64Array) => check(reply.subarray(1)),
      ownTime: (reply: Float64Array) => reply[0],
    };
  });
}
