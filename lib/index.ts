export type { Builder } from './construct/builder.js';
export type { Elements } from './construct/collector.js';
export type { NumberOf } from './construct/enumeration.js';
export type { Unfolder } from './construct/unfolding.js';
export type { ElementOf, InputOf, KindName, NumericKindName, StorageOf } from './elements.js';
export type { Kind, MVector, MVectorClass, ReadableVector, Vector, VectorClass } from './fronts.js';
export * from './kinds.js';
export type { Comparator, Predicate } from './loops/pass.js';
export { specialize } from './loops/specialize.js';
export type { AbortOptions, CarryOptions, OrderOptions, QuantileOptions } from './order/options.js';
export type { QuantileMethod } from './order/positions.js';
export type { KeyOf } from './read/extremes.js';
export type { LeftStep, RightStep } from './read/scans.js';
export type { Logical } from './read/searches.js';
export type { Indices } from './read/sorting.js';
export type { Grouper } from './read/spans.js';
export type { Numeric } from './read/statistics.js';
export { type RuntimeInfo, runtimeInfo, setThreads } from './runtime.js';
export type { Stream } from './stream/stream.js';
export type { KindNames, ReadableTupleVector, RowOf } from './tuple/readable.js';
export {
  type InputRowOf,
  type KindsOf,
  type MVectorsOf,
  type TupleMVector,
  type TupleVector,
  type VectorsOf,
  zip,
} from './tuple/tuples.js';
