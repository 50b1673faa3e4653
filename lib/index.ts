export type { Builder } from './construct/builder.js';
export type { Elements } from './construct/collector.js';
export type { ElementOf, InputOf, KindName, NumericKindName, StorageOf } from './elements.js';
export type { Kind, MVector, MVectorClass, ReadableVector, Vector, VectorClass } from './fronts.js';
export * from './kinds.js';
export type { Comparator, Predicate } from './loops/pass.js';
export { specialize } from './loops/specialize.js';
export type { AbortOptions, CarryOptions, OrderOptions, QuantileOptions } from './order/options.js';
export type { QuantileMethod } from './order/positions.js';
export type { Indices } from './read/sorting.js';
export { type RuntimeInfo, runtimeInfo, setThreads } from './runtime.js';
export type { Stream } from './stream/stream.js';
export type { ReadableTupleVector, RowOf } from './tuple/readable.js';
export {
  type TupleMVector,
  type TupleVector,
  zip,
} from './tuple/tuples.js';
