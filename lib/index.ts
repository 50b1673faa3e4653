// Brings in the declarations of every topic, which complete the fronts.
import './kinds/fronts.js';

export type { AbortOptions } from './backend/background.js';
export { type RuntimeInfo, runtimeInfo, setThreads } from './backend/runtime.js';
export { type Column, type ColumnOf, column, type DateColumn } from './columns/column.js';
export type { StatisticOptions } from './columns/input.js';
export type { ColumnSource, KindOfSource, Mask, NullableChunk } from './columns/source-types.js';
export type { Duration, TimeUnit } from './columns/time.js';
export type { Builder } from './construction/builder.js';
export type { Elements } from './construction/collector.js';
export type { NullsOptions } from './construction/nulls.js';
export * from './kinds/kinds.js';
export type { Comparator, Predicate } from './loops/pass.js';
export { specialize } from './loops/specialize.js';
export type { CarryOptions, OrderOptions } from './order/options.js';
export type { Offsets } from './parts/cuts.js';
export type { IntegerOptions } from './parts/integers.js';
export type { IntoOptions } from './parts/into.js';
export type { Key } from './parts/keys/grouping.js';
export type { KeyColumn, KeyOf } from './parts/keys/keys.js';
export type { Parts } from './parts/parts.js';
export type { PartRankOptions } from './parts/ranks.js';
export type { Groups, IndicesOfParts, Slices } from './parts/slices.js';
export type { GroupSummaryOptions, Summary } from './parts/summary.js';
export type { RollingByOptions, RollingOptions, Times } from './parts/window-cuts.js';
export type { Windows } from './parts/windows.js';
export type { Indices } from './sequence/gathering.js';
export { quantilesOfChunks, quantilesOfChunksByKey } from './shards/chunks.js';
export type { SearchOptions } from './shards/options.js';
export type { KeyedQuantiles } from './shards/results.js';
export type { OpenChunks, OpenGroups } from './shards/scan.js';
export { answerShard, quantilesOfShards, quantilesOfShardsByKey, type Shard } from './shards/shards.js';
export type { SlidingWindowOptions } from './sliding/options.js';
export { type SlidingWindow, slidingWindow } from './sliding/window.js';
export type { BucketOptions } from './statistics/buckets.js';
export type { Histogram, HistogramOptions } from './statistics/histograms.js';
export type { InsertionOptions } from './statistics/insertion.js';
export type { QuantileMethod } from './statistics/methods.js';
export type { QuantileElementOptions, QuantileOptions } from './statistics/options.js';
export type { RankOptions } from './statistics/ranks.js';
export type { SummaryName, SummaryOptions } from './statistics/summary-names.js';
export type { MeanOptions, SumOptions, VarianceOptions } from './statistics/sums.js';
export type { ElementOf, InputOf, KindName, NumericKindName, StorageOf } from './storage/elements.js';
export type {
  Kind,
  MVector,
  MVectorClass,
  ReadableVector,
  Vector,
  VectorClass,
} from './storage/primitives.js';
export type { Stream } from './streams/stream.js';
export type { ReadableTupleVector, RowOf } from './tuples/readable.js';
export type { InputRowOf, MVectorsOf, TupleMVector, TupleVector, VectorsOf } from './tuples/tuples.js';
export { type KindsOf, zip } from './tuples/zip.js';
