export type { ElementOf, InputOf, KindName, NumericKindName, StorageOf } from './elements.js';
export type { Kind, MVector, MVectorClass, ReadableVector, Vector, VectorClass } from './fronts.js';
export * from './kinds.js';
export type { AbortOptions, CarryOptions, OrderOptions, QuantileOptions } from './order/options.js';
export type { QuantileMethod } from './order/positions.js';
export { type RuntimeInfo, runtimeInfo, setThreads } from './runtime.js';
