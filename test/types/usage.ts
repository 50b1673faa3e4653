/** Never run. It must compile, and so each line marked as an error must not. */
import {
  BoolVector,
  type Builder,
  Float64MVector,
  Float64Vector,
  Int32MVector,
  Int32Vector,
  Int64Vector,
  IntVector,
  type KindName,
  type MVector,
  type ReadableVector,
  type Stream,
  specialize,
  type TupleMVector,
  type TupleVector,
  type Vector,
  zip,
} from 'unboxed-vector';

type Same<A, B> = (<T>() => T extends A ? 1 : 0) extends <T>() => T extends B ? 1 : 0 ? true : false;

/** `typeOf(x).is<T>(true)` compiles only if `x` has exactly the type `T`. */
declare function typeOf<Actual>(value: Actual): { is<Expected>(same: Same<Actual, Expected>): void };

const ints = Int32Vector.of(1);
const mutable = Int32MVector.of(1);
const floats = Float64Vector.of(1);
const longs = Int64Vector.of(1, 2n);
const flags = BoolVector.of(true);

export function resultsFollowTheKind(): void {
  typeOf(longs.head()).is<bigint>(true);
  typeOf(flags.find(Boolean)).is<boolean | undefined>(true);
  typeOf(mutable.map((x, i) => x + i)).is<Vector<'Int32'>>(true);
  typeOf(mutable.span((x) => x > 0)).is<[MVector<'Int32'>, MVector<'Int32'>]>(true);
  typeOf(ints.mapTo(BoolVector, (x) => x > 0)).is<Vector<'Bool'>>(true);
  typeOf(ints.zipWith(longs, (x, y) => x + Number(y))).is<Vector<'Int32'>>(true);
  typeOf(ints.foldl((text, x) => text + x, '')).is<string>(true);
  typeOf(ints.findIndices(Boolean)).is<Vector<'Uint32'>>(true);
  typeOf(Float64MVector.unfoldr((n) => (n > 0 ? [n, n - 1] : undefined), 3)).is<MVector<'Float64'>>(true);
  typeOf(IntVector.builder()).is<Builder<'Int'>>(true);
  typeOf(ints.stream().mapTo(Int64Vector, BigInt)).is<Stream<'Int64'>>(true);
  typeOf(
    longs
      .stream()
      .zipWith(ints.stream(), (x, y) => x + BigInt(y))
      .sum(),
  ).is<bigint>(true);
  typeOf(zip(ints, flags)).is<TupleVector<['Int32', 'Bool']>>(true);
  typeOf(zip(mutable, mutable)).is<TupleMVector<['Int32', 'Int32']>>(true);
  typeOf(zip(longs, flags).read(0)).is<[bigint, boolean]>(true);
  typeOf(zip(longs, flags).thaw().unzip()).is<[MVector<'Int64'>, MVector<'Bool'>]>(true);
  ints.update(zip(ints.argsort(), ints));
  ints.update([[0, 1]]);
  flags.sortUniq().and();
}

export function genericCodeCompiles<K extends KindName>(v: ReadableVector<K>): Vector<K> {
  const anyKind: readonly MVector[] = [mutable, flags.thaw()];
  mutable.sort({ carry: anyKind });
  const front = specialize(<J extends KindName>(w: ReadableVector<J>) => w.head());
  typeOf(front(longs)).is<bigint>(true);
  return v.filter((x) => v.kind.compare(x, v.head()) > 0).concat(v.kind.Vector.of(v.last()));
}

export function wrongKinds(): unknown[] {
  return [
    // @ts-expect-error
    floats satisfies Int32Vector,
    // @ts-expect-error
    ints.concat(floats),
    // @ts-expect-error
    ints.compare(floats),
    // @ts-expect-error
    mutable.copyFrom(floats),
    // @ts-expect-error
    Int32Vector.concat([floats]),
    // @ts-expect-error
    ints.map((x) => x > 0),
    // @ts-expect-error
    ints.mapTo(BoolVector, (x) => x),
    // @ts-expect-error
    ints.snoc(1n),
    // @ts-expect-error
    longs.filter((x: number) => x),
    // @ts-expect-error
    ints.stream().map(String),
    // @ts-expect-error
    IntVector.builder().push(1n),
    // @ts-expect-error
    zip(mutable, flags.thaw()).write(0, [1, 1]),
    // @ts-expect-error
    mutable.sortBy((a, b) => a > b),
    // @ts-expect-error
    flags.product(),
    // @ts-expect-error
    flags.median(),
    // @ts-expect-error
    flags.stream().sum(),
    // @ts-expect-error
    BoolVector.enumFromTo(false, true),
    // @ts-expect-error
    ints.and(),
  ];
}

export function wrongMutability(readable: ReadableVector<'Int32'>): unknown[] {
  return [
    // @ts-expect-error
    ints satisfies Int32MVector,
    // @ts-expect-error
    mutable satisfies Int32Vector,
    // @ts-expect-error
    ints.write(0, 1),
    // @ts-expect-error
    readable.write(0, 1),
    // @ts-expect-error
    ints.tail().fill(0),
    // @ts-expect-error
    mutable.map((x) => x).sort(),
    // @ts-expect-error
    ints.mapInPlace((x: number) => x),
    // @ts-expect-error
    ints.heapify(),
    // @ts-expect-error
    mutable.sort({ carry: [ints] }),
    // @ts-expect-error
    ints.convert(Float64MVector),
    // @ts-expect-error
    zip(ints, flags).swap(0, 1),
    // @ts-expect-error
    zip(ints, mutable),
    // @ts-expect-error
    ints[0],
  ];
}

// @ts-expect-error: groupBy relates two elements, and byKey takes keys.
IntVector.of(1).groupBy((x) => x > 3);
// @ts-expect-error: so it does when the key function also takes the index.
IntVector.of(1).groupBy((x, i) => (x > i ? 'hi' : 'lo'));
export const runs: IntVector[] = IntVector.of(1).groupBy((first, x) => x - first < 3);
export const ties: IntVector[] = IntVector.of(1).groupBy(Object.is);
export const parsed: IntVector[] = IntVector.of(1).groupBy((first, x) => JSON.parse(`${first === x}`));
