/**
 * Peers in other languages. Each turn starts one with `operation kind rows n parameter...` as arguments and the
 * keys on its input. It warms up, times itself, and writes doubles: the nanoseconds, then the output of each row.
 */
import { execFileSync } from 'node:child_process';
import { runtimeInfo } from 'unboxed-vector';
import type { Contender, Entry } from '../harness/case.js';
import type { Check } from '../order/checks.js';
import type { Workload } from '../order/workload.js';
import { fromRoot, ifInstalled } from './installed.js';

function selfTimed(
  work: Workload,
  check: Check,
  [program, ...operation]: string[],
  parameters: readonly number[],
  env: NodeJS.ProcessEnv = {},
): Omit<Contender<Float64Array>, 'name'> {
  const args = [...operation, work.kind, work.rows, work.n, ...parameters].map(String);
  const { buffer, byteOffset, byteLength } = work.array;
  const options = { input: new Uint8Array(buffer, byteOffset, byteLength), env, maxBuffer: 2 ** 30 };
  return {
    prepare: (seed) => work.load(seed),
    run: () => new Float64Array(new Uint8Array(execFileSync(program, args, options)).buffer),
    check: (reply) => work.passes(check, reply.subarray(1)),
    ownTime: (reply) => reply[0],
  };
}

type NumpyOperation =
  'partition' | 'quantile' | 'sort' | 'argsort' | 'argsort-stable' | 'top' | 'max' | 'sum';

/** On a CPU with AVX-512, numpy also runs held to AVX2, whose kernels are the faster on Zen 4. */
export function numpy(
  work: Workload,
  operation: NumpyOperation,
  check: Check,
  ...parameters: number[]
): Entry[] {
  const entry = (name: string, isHeld: boolean): Entry =>
    ifInstalled(name, 'conda/bin/python', (python) => {
      // Nothing is inherited: variables meant for other builds of its libraries can mislead numpy's.
      const env = {
        OPENBLAS_NUM_THREADS: '1',
        NPY_DISABLE_CPU_FEATURES: isHeld ? 'X86_V4 AVX512_ICL AVX512_SPR' : '',
      };
      return selfTimed(
        work,
        check,
        [python, fromRoot('bench/peers/numpy_peer.py'), operation],
        parameters,
        env,
      );
    });
  const { simd } = runtimeInfo();
  const name = `numpy ${operation}`;
  const hasTwoKernels = simd === 'avx512' && ['partition', 'sort', 'argsort'].includes(operation);
  return [entry(name, simd === 'avx2'), ...(hasTwoKernels ? [entry(`${name}, AVX2`, true)] : [])];
}

/** `select` of Haskell's vector-algorithms. Its output is the element of rank `k`. */
export function ghcSelect(work: Workload, check: Check, k: number): Entry {
  return ifInstalled('GHC select', 'ghc-peer', (program) => selfTimed(work, check, [program, 'select'], [k]));
}
