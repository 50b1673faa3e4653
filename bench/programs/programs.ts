/**
 * In-place algorithms as users write them, through checked accessors. Each is self-contained, since it is compiled
 * from its text: once as it stands, and once rewritten for typed arrays. Every value fits 32 bits.
 */

/** The part of `MVector` that they use. */
export interface Memory {
  readonly length: number;
  read(i: number): number;
  write(i: number, x: number): void;
  swap(i: number, j: number): void;
  exchange(i: number, x: number): number;
}

/** Defines its helpers, and returns the work. `data` holds random numbers less than its length, which is a power of four. `spare` is as long, and zero. */
export type Program = () => (data: Memory, spare: Memory) => void;

export const PROGRAMS = {
  reverse: () => (v) => {
    for (let round = 0; round < 9; round++) {
      for (let i = 0, j = v.length - 1; i < j; i++, j--) {
        const x = v.read(i);
        v.write(i, v.read(j));
        v.write(j, x);
      }
    }
  },

  knapsack: () => (items, best) => {
    for (let item = 0; item < 10; item++) {
      const weight = (items.read(2 * item) >> 3) + 1;
      const worth = items.read(2 * item + 1);
      for (let room = best.length - 1; room >= weight; room--) {
        if (best.read(room - weight) + worth > best.read(room))
          best.write(room, best.read(room - weight) + worth);
      }
    }
  },

  'union-find': () => {
    function find(v: Memory, start: number): number {
      let node = start;
      while (v.read(node) !== node) {
        v.write(node, v.read(v.read(node)));
        node = v.read(node);
      }
      return node;
    }
    return (edges, parents) => {
      const n = parents.length;
      for (let i = 0; i < n; i++) parents.write(i, i);
      for (let i = 0; i < n; i += 2) {
        const a = find(parents, edges.read(i));
        const b = find(parents, edges.read(i + 1));
        if (a < b) parents.write(b, a);
        else parents.write(a, b);
      }
    };
  },

  'median-of-medians': () => {
    function sortShort(v: Memory, start: number, end: number): void {
      for (let i = start + 1; i < end; i++) {
        for (let j = i; j > start && v.read(j - 1) > v.read(j); j--) v.swap(j - 1, j);
      }
    }
    function select(v: Memory, start: number, end: number, rank: number): void {
      let groups = 0;
      for (let first = start; first + 5 <= end; first += 5) {
        sortShort(v, first, first + 5);
        v.swap(start + groups++, first + 2);
      }
      if (groups < 2) {
        sortShort(v, start, end);
        return;
      }
      select(v, start, start + groups, start + (groups >> 1));
      const pivot = v.read(start + (groups >> 1));
      let less = start;
      let greater = end;
      for (let i = start; i < greater; ) {
        if (v.read(i) < pivot) v.swap(less++, i++);
        else if (v.read(i) > pivot) v.swap(i, --greater);
        else i++;
      }
      if (rank < less) select(v, start, less, rank);
      else if (rank >= greater) select(v, greater, end, rank);
    }
    return (keys) => {
      select(keys, 0, keys.length, keys.length >> 1);
    };
  },

  /** A 3 by 3 blur: ten accesses in the loop. */
  stencil: () => (image, out) => {
    const side = Math.sqrt(image.length) | 0;
    for (let round = 0; round < 3; round++) {
      for (let i = side + 1; i < image.length - side - 1; i++) {
        const above = image.read(i - side - 1) + 2 * image.read(i - side) + image.read(i - side + 1);
        const level = image.read(i - 1) + 2 * image.read(i) + image.read(i + 1);
        const below = image.read(i + side - 1) + 2 * image.read(i + side) + image.read(i + side + 1);
        out.write(i, (above + 2 * level + below) >> 4);
      }
    }
  },

  /** The Walsh-Hadamard transform in radix 4, scaled at each level: eight accesses. */
  butterflies: () => (v) => {
    for (let gap = 1; gap < v.length; gap *= 4) {
      for (let block = 0; block < v.length; block += 4 * gap) {
        for (let i = block; i < block + gap; i++) {
          const a = v.read(i);
          const b = v.read(i + gap);
          const c = v.read(i + 2 * gap);
          const d = v.read(i + 3 * gap);
          v.write(i, (a + b + c + d) >> 1);
          v.write(i + gap, (a - b + c - d) >> 1);
          v.write(i + 2 * gap, (a + b - c - d) >> 1);
          v.write(i + 3 * gap, (a - b - c + d) >> 1);
        }
      }
    }
  },

  /** A move-to-front list of 256 symbols, linked both ways, with a count for each: thirteen accesses. */
  'linked-list': () => (symbols, v) => {
    const [head, next, previous, uses] = [256, 0, 512, 1024];
    for (let i = 0; i <= head; i++) {
      v.write(next + i, (i + 1) % 257);
      v.write(previous + i, (i + 256) % 257);
    }
    for (let i = 0; i < symbols.length; i++) {
      const node = symbols.read(i) & 255;
      v.write(next + v.read(previous + node), v.read(next + node));
      v.write(previous + v.read(next + node), v.read(previous + node));
      const first = v.exchange(next + head, node);
      v.write(next + node, first);
      v.write(previous + first, node);
      v.write(previous + node, head);
      v.write(uses + node, v.read(uses + node) + 1);
    }
  },

  /** Bodies on springs in the plane, in fixed point: sixteen accesses. */
  particles: () => (places, speeds) => {
    for (let step = 0; step < 4; step++) {
      for (let i = 2; i + 3 < places.length; i += 2) {
        const pullX = places.read(i - 2) + places.read(i + 2) - 2 * places.read(i);
        const pullY = places.read(i - 1) + places.read(i + 3) - 2 * places.read(i + 1);
        const x = speeds.read(i) + (pullX >> 3);
        const y = speeds.read(i + 1) + (pullY >> 3);
        speeds.write(i, x);
        speeds.write(i + 1, y);
        places.write(i, places.read(i) + (speeds.read(i) >> 1));
        places.write(i + 1, places.read(i + 1) + (speeds.read(i + 1) >> 1));
      }
    }
  },

  /** A heap of keys with their ids, built and then emptied: nine accesses in the inner loop. */
  heapsort: () => (keys, ids) => {
    const n = keys.length >> 2;
    for (let i = 0; i < n; i++) ids.write(i, i);
    for (let root = n >> 1, size = n; size > 1; ) {
      if (root > 0) root--;
      else {
        keys.swap(0, --size);
        ids.swap(0, size);
      }
      for (let parent = root, child = 2 * root + 1; child < size; parent = child, child = 2 * child + 1) {
        if (child + 1 < size && keys.read(child) < keys.read(child + 1)) child++;
        if (keys.read(parent) >= keys.read(child)) break;
        const id = ids.read(parent);
        keys.swap(parent, child);
        ids.write(parent, ids.read(child));
        ids.write(child, id);
      }
    }
  },
} satisfies Record<string, Program>;

/** These only compare and move their data, so they run as they stand on values of any size. */
export const COMPARING: readonly Program[] = [
  PROGRAMS.reverse,
  PROGRAMS['median-of-medians'],
  PROGRAMS.heapsort,
];
