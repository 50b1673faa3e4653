/**
 * A multiset of numbers that finds a value by its rank, and a rank by its value: a B+ tree whose branches count the
 * values under each child. It holds no NaN and no -0, since `<` does not order them.
 */

/** The most entries in a node. Longer nodes make the tree shallower, but each change moves half a node. */
const CAPACITY = 64;
/** A node this small joins a sibling, or takes entries from it. */
const FEWEST = CAPACITY / 4;
/** Two siblings become one only if that leaves room, so that the next few insertions do not split them again. */
const MOST_JOINED = CAPACITY - FEWEST;

const NO_COUNTS = new Int32Array(0);
const NO_CHILDREN: Node[] = [];

/** Leaves and branches share one class, so that V8 sees one shape. */
class Node {
  size = 0;
  /** Ascending. A leaf's are its values, and a branch's are the greatest value under each child. */
  readonly keys = new Float64Array(CAPACITY);
  /** The number of values under each child. */
  declare readonly counts: Int32Array;
  declare readonly children: Node[];
  declare readonly isBranch: boolean;

  constructor(isBranch: boolean) {
    this.isBranch = isBranch;
    this.counts = isBranch ? new Int32Array(CAPACITY) : NO_COUNTS;
    this.children = isBranch ? [] : NO_CHILDREN;
  }
}

const NO_LEAF = new Node(false);

/** The first entry whose key is at least `x`, or else the last. */
function entryFor({ keys, size }: Node, x: number): number {
  let low = 0;
  let high = size - 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (keys[middle] < x) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The number of values under the entries of `node` that come before `end`. */
function countBefore(node: Node, end: number): number {
  if (!node.isBranch) return end;
  let count = 0;
  for (let i = 0; i < end; i++) count += node.counts[i];
  return count;
}

/** Makes entry `i` of `branch` agree with its child. */
function describeChild(branch: Node, i: number): void {
  const child = branch.children[i];
  branch.keys[i] = child.keys[child.size - 1];
  branch.counts[i] = countBefore(child, child.size);
}

/** Replaces `removed` entries of `to`, from `at`, by `added` entries of `from`, from `start`. */
function splice(to: Node, at: number, removed: number, from: Node = to, start = 0, added = 0): void {
  const { keys, counts } = to;
  keys.copyWithin(at + added, at + removed, to.size);
  for (let i = 0; i < added; i++) keys[at + i] = from.keys[start + i];
  if (to.isBranch) {
    counts.copyWithin(at + added, at + removed, to.size);
    for (let i = 0; i < added; i++) counts[at + i] = from.counts[start + i];
    to.children.splice(at, removed, ...from.children.slice(start, start + added));
  }
  to.size += added - removed;
}

/** Moves entries between the children `i` and `i + 1` of `branch`, until the first has `size` of them. */
function redistribute(branch: Node, i: number, size: number): void {
  const left = branch.children[i];
  const right = branch.children[i + 1];
  const lacking = size - left.size;
  if (lacking > 0) {
    splice(left, left.size, 0, right, 0, lacking);
    splice(right, 0, lacking);
  } else {
    splice(right, 0, 0, left, size, -lacking);
    splice(left, size, -lacking);
  }
  describeChild(branch, i);
  if (right.size > 0) describeChild(branch, i + 1);
}

/** Corrects the keys on the way to the leaf from which its greatest value, `x`, has been removed. */
function lowerKeys(node: Node, x: number): void {
  if (!node.isBranch) return;
  const i = entryFor(node, x);
  const child = node.children[i];
  lowerKeys(child, x);
  node.keys[i] = child.keys[child.size - 1];
}

/** Each change mends full and sparse nodes on its way down, so it never has to come back up. */
export class RankTree {
  #root = new Node(false);
  /** The leaf that the last join emptied. Drifting values empty one as often as they fill one. */
  #spareLeaf: Node | undefined = undefined;
  /** The leaf that `at` last read, and the rank of its first value. The next question usually lies in it too. */
  #finger = NO_LEAF;
  #fingerRank = 0;

  clear(): void {
    this.#finger = NO_LEAF;
    if (this.#root.isBranch) this.#root = new Node(false);
    this.#root.size = 0;
  }

  insert(x: number): void {
    if (this.#root.size === CAPACITY) this.#deepen();
    let node = this.#root;
    while (node.isBranch) {
      let i = entryFor(node, x);
      if (node.children[i].size === CAPACITY) {
        this.#split(node, i);
        if (node.keys[i] < x) i++;
      }
      node.counts[i]++;
      if (node.keys[i] < x) node.keys[i] = x;
      node = node.children[i];
    }
    this.#shiftFinger(node, x, 1);
    const { keys } = node;
    let place = node.size++;
    for (; place > 0; place--) {
      const key = keys[place - 1];
      if (key <= x) break;
      keys[place] = key;
    }
    keys[place] = x;
  }

  /** Removes one `x`, which must be there. */
  remove(x: number): void {
    let node = this.#root;
    while (node.isBranch) {
      const i = entryFor(node, x);
      const child = node.children[i];
      if (child.size > FEWEST) {
        node.counts[i]--;
        node = child;
      } else node = this.#refill(node, i);
    }
    this.#shiftFinger(node, x, -1);
    const { keys } = node;
    let place = --node.size;
    let moving = keys[place];
    if (moving === x && place > 0 && keys[place - 1] < x) lowerKeys(this.#root, x);
    while (moving > x) {
      const key = keys[--place];
      keys[place] = moving;
      moving = key;
    }
  }

  /** The value that has `rank` values before it, which must be there. */
  at(rank: number): number {
    if (rank < this.#fingerRank || rank >= this.#fingerRank + this.#finger.size) this.#pointAt(rank);
    return this.#finger.keys[rank - this.#fingerRank];
  }

  /** The number of values that are at most `x`. */
  countUpTo(x: number): number {
    let count = 0;
    for (let node = this.#root; ; ) {
      let i = 0;
      while (i < node.size && node.keys[i] <= x) i++;
      count += countBefore(node, i);
      if (!node.isBranch || i === node.size) return count;
      node = node.children[i];
    }
  }

  #pointAt(rank: number): void {
    let node = this.#root;
    let left = rank;
    while (node.isBranch) {
      const { counts } = node;
      let i = 0;
      for (; left >= counts[i]; i++) left -= counts[i];
      node = node.children[i];
    }
    this.#finger = node;
    this.#fingerRank = rank - left;
  }

  /** A change goes to the first leaf whose greatest value is at least `x`, which tells whether that precedes the finger. */
  #shiftFinger(leaf: Node, x: number, step: number): void {
    const finger = this.#finger;
    if (leaf !== finger && finger.size > 0) this.#fingerRank += x <= finger.keys[finger.size - 1] ? step : 0;
  }

  #deepen(): void {
    const root = new Node(true);
    root.size = root.children.push(this.#root);
    describeChild(root, 0);
    this.#root = root;
  }

  #split(branch: Node, i: number): void {
    this.#finger = NO_LEAF;
    const { isBranch } = branch.children[i];
    const sibling = (isBranch ? undefined : this.#spareLeaf) ?? new Node(isBranch);
    if (!isBranch) this.#spareLeaf = undefined;
    branch.keys.copyWithin(i + 1, i, branch.size);
    branch.counts.copyWithin(i + 1, i, branch.size++);
    branch.children.splice(i + 1, 0, sibling);
    redistribute(branch, i, CAPACITY / 2);
  }

  /** Makes the sparse child `i` of `branch` larger. Returns the node that now has the children of `branch`. */
  #refill(branch: Node, i: number): Node {
    this.#finger = NO_LEAF;
    const first = Math.max(i - 1, 0);
    const right = branch.children[first + 1];
    const size = branch.children[first].size + right.size;
    redistribute(branch, first, size > MOST_JOINED ? size >> 1 : size);
    if (right.size > 0) return branch;
    splice(branch, first + 1, 1);
    if (!right.isBranch) this.#spareLeaf = right;
    if (branch.size > 1) return branch;
    this.#root = branch.children[0];
    return this.#root;
  }
}
