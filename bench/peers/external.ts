/** Peers in other languages, whose arguments are `operation kind rows n parameter...`. A job is the keys of all rows. */
import { runtimeInfo } from 'unboxed-vector';
import type { Contender, Entry } from '../harness/case.js';
import type { Check } from '../order/checks.js';
import type { Workload } from '../order/workload.js';
import { fromRoot, ifInstalled } from './installed.js';
import { peerProcess, type Reply } from './peer-process.js';

function selfTimed(
  work: Workload,
  check: Check,
  command: string[],
  parameters: readonly number[],
  env: NodeJS.ProcessEnv = {},
): Omit<Contender<Reply>, 'name'> {
  const send = peerProcess([...command, work.kind, work.rows, work.n, ...parameters].map(String), env);
  const { buffer, byteOffset, byteLength } = work.array;
  return {
    prepare: (seed) => work.load(seed),
    run: () => send([new Uint8Array(buffer, byteOffset, byteLength)]),
    check: (reply) => work.passes(check, reply.answer),
    ownTime: (reply) => reply.nanoseconds,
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
        PYTHONDONTWRITEBYTECODE: '1',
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
