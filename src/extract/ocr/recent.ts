/** A cache that holds the last so many values. */
export class Recent<Value> {
  readonly #values = new Map<string, Value>();
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  /** The value under a key. `compute` is called if there is none. */
  get(key: string, compute: () => Value): Value {
    if (this.#values.has(key)) return this.#values.get(key) as Value;
    const value = compute();
    this.#values.set(key, value);
    if (this.#values.size > this.#most) this.#values.delete(this.#values.keys().next().value as string);
    return value;
  }
}
