/** A user's own algorithms on vectors, beside the same code on typed arrays and on three slow designs. */
import type { MVector, MVectorClass } from 'unboxed-vector';
import type { Case, Contender } from '../harness/case.js';
import { againstPeers, inputs } from '../order/cases.js';
import { isPartitionedAt } from '../order/checks.js';
import { CLASSES, type Workload } from '../order/workload.js';
import { useEveryKind } from '../specialisation/every-kind.js';
import { heapSelect, medianOfMedians, quickselect } from '../specialisation/on-arrays.js';
import type * as OnVectors from '../specialisation/on-vectors.js';
import { Crossing, Rewrapped, Shared } from '../specialisation/traps.js';

type Algorithm = keyof typeof OnVectors;
const ON_ARRAYS = { medianOfMedians, quickselect, heapSelect };
const ALGORITHMS = Object.keys(ON_ARRAYS) as Algorithm[];

/** Another instance of the module, whose call sites have seen no other contender's class. */
async function ownCopy(algorithm: Algorithm, owner: string): Promise<(typeof OnVectors)[Algorithm]> {
  return (await import(`../specialisation/on-vectors.js?${owner}`))[algorithm];
}

async function contenders(algorithm: Algorithm, work: Workload): Promise<Contender[]> {
  useEveryKind();
  Shared.useWithEveryKind();
  const k = work.n >>> 1;
  const check = isPartitionedAt(k);
  // All three kinds read as numbers, which is all that the algorithms need to know.
  const Class = CLASSES[work.kind] as MVectorClass<'Float64'>;
  const through = async (
    name: string,
    wrap: (keys: MVector<'Float64'>) => OnVectors.Keys,
  ): Promise<Contender> => {
    const select = await ownCopy(algorithm, name);
    return work.onVectors(name, check, (keys) => void select(wrap(keys as MVector<'Float64'>), k));
  };
  return [
    await through('MVector', (keys) => keys),
    work.onArrays('typed array', check, (keys) => void ON_ARRAYS[algorithm](keys, k)),
    await through('trap: one class for all kinds', (keys) => new Shared(keys.view())),
    await through('trap: native call per element', (keys) => new Crossing(keys)),
    await through('trap: wrapper rebuilt per call', (keys) => new Rewrapped(Class, keys.view())),
  ];
}

export const SPECIALISATION: Case[] = ALGORITHMS.flatMap((algorithm) =>
  inputs([1e5]).map((input) =>
    againstPeers(`specialisation/${algorithm}`, input, (work) => contenders(algorithm, work)),
  ),
);
