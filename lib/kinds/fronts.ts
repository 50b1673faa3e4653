/** Puts the topics of every subject on the classes that users see. */

import { ColumnPrimitives } from '../columns/column.js';
import { StatisticTopic } from '../columns/series.js';
import * as construction from '../construction/topics.js';
import * as order from '../order/topics.js';
import * as parts from '../parts/topics.js';
import * as sequence from '../sequence/topics.js';
import * as shards from '../shards/topics.js';
import * as statistics from '../statistics/topics.js';
import type { KindName } from '../storage/elements.js';
import {
  type Kind,
  MUTABLE,
  type MVector,
  type MVectorClass,
  type ReadableVector,
  TRAITS,
  type Traits,
  type Vector,
  type VectorClass,
} from '../storage/primitives.js';
import { Root } from '../storage/root.js';
import type { Front, Topic } from '../storage/topic.js';
import * as storage from '../storage/topics.js';
import * as streams from '../streams/topics.js';
import * as tuples from '../tuples/topics.js';
import './habits.js';

export const TOPICS = {
  ...storage,
  ...construction,
  ...sequence,
  ...order,
  ...statistics,
  ...parts,
  ...shards,
  ...streams,
  ...tuples,
} satisfies Record<string, Topic>;

type MembersOf<T> = T extends Topic ? keyof T['prototype'] & string : never;
type Lent<F extends Front> = MembersOf<Extract<(typeof TOPICS)[keyof typeof TOPICS], Topic<F>>>;

/** The names that the type `Declared` has and no topic lends to the fronts `F`, or the other way round. */
type Mismatch<Declared, F extends Front> =
  Exclude<keyof Declared & string, Lent<F> | 'name' | 'prototype'> | Exclude<Lent<F>, keyof Declared>;

type None<Names extends never> = Names;

/** Fails to compile, naming a method, if its topic is missing from a `topics.ts` or adds nothing to its front. */
export type EveryTopicIsRegistered = [
  None<Mismatch<ReadableVector, 'readable'>>,
  None<Mismatch<Vector, 'readable' | 'immutable'>>,
  None<Mismatch<MVector, 'readable' | 'mutable'>>,
  None<Mismatch<VectorClass, 'static' | 'immutableStatic'>>,
  None<Mismatch<MVectorClass, 'static' | 'mutableStatic'>>,
];

/** The methods of the topics that are `wanted`, for `Object.defineProperties`. */
function methodsWhere(wanted: (topic: Topic) => boolean): PropertyDescriptorMap {
  const topics: Topic[] = Object.values(TOPICS).filter(wanted);
  const { constructor: _, ...methods } = Object.assign(
    {},
    ...topics.map(({ prototype }) => Object.getOwnPropertyDescriptors(prototype)),
  );
  return methods;
}

function methodsOf(...fronts: Front[]): PropertyDescriptorMap {
  return methodsWhere(({ front }) => fronts.includes(front));
}

const IMMUTABLE_METHODS = methodsOf('immutable');
const MUTABLE_METHODS = methodsOf('mutable');
const IMMUTABLE_STATICS = methodsOf('static', 'immutableStatic');
const MUTABLE_STATICS = methodsOf('static', 'mutableStatic');

/** The base of every class of vector. */
export class Readable extends Root {}
Object.defineProperties(Readable.prototype, methodsOf('readable'));

Object.defineProperties(
  ColumnPrimitives.prototype,
  methodsWhere(({ prototype }) => prototype instanceof StatisticTopic),
);

/** Turns two classes that have only the primitives into the public classes of a kind. */
export function completeClasses<K extends KindName>(
  traits: Traits<K>,
  Immutable: { prototype: object },
  Mutable: { prototype: object },
): Pick<Kind<K>, 'Vector' | 'MVector'> {
  for (const Class of [Immutable, Mutable]) {
    const mutable = Class === Mutable;
    const primitives = { [TRAITS]: { value: traits }, [MUTABLE]: { value: mutable } };
    const name = { value: `${traits.name}${mutable ? 'MVector' : 'Vector'}` };
    Object.defineProperties(Class.prototype, { ...primitives, [Symbol.toStringTag]: name });
    Object.defineProperties(Class, { ...primitives, name });
    Object.defineProperties(Class.prototype, mutable ? MUTABLE_METHODS : IMMUTABLE_METHODS);
    // Bound, so that `promise.then(IntVector.from)` works as `promise.then(Array.from)` does.
    const statics = mutable ? MUTABLE_STATICS : IMMUTABLE_STATICS;
    for (const key in statics) {
      Object.defineProperty(Class, key, {
        value: statics[key].value.bind(Class),
        writable: true,
        configurable: true,
      });
    }
  }
  return { Vector: Immutable as VectorClass<K>, MVector: Mutable as MVectorClass<K> };
}
