/** Disjoint sets of the numbers below some size. */
export class Sets {
  readonly #parents: Int32Array;

  constructor(size: number) {
    this.#parents = new Int32Array(size);
    for (let member = 0; member < size; member++) this.#parents[member] = member;
  }

  #rootOf(member: number): number {
    const parents = this.#parents;
    let at = member;
    while (parents[at] !== at) {
      parents[at] = parents[parents[at] as number] as number;
      at = parents[at] as number;
    }
    return at;
  }

  join(one: number, other: number): void {
    const [first, second] = [this.#rootOf(one), this.#rootOf(other)];
    this.#parents[Math.max(first, second)] = Math.min(first, second);
  }

  /** The sets of at least some size, each in ascending order. */
  *groups(smallest = 1): Iterable<number[]> {
    const size = this.#parents.length;
    const next = new Int32Array(size);
    for (let member = size - 1; member >= 0; member--) {
      const root = this.#rootOf(member);
      if (root === member) continue;
      next[member] = next[root] as number;
      next[root] = member;
    }
    for (let root = 0; root < size; root++) {
      if (this.#parents[root] !== root) continue;
      const group = [root];
      for (let member = next[root] as number; member > 0; member = next[member] as number) group.push(member);
      if (group.length >= smallest) yield group;
    }
  }
}
