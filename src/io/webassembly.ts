// Loads the WebAssembly modules that are compiled from kernel/.
import { readFileSync } from 'node:fs';
import { packagePath } from '../package.ts';

/** A constant that a module exports: most are addresses in its memory. */
export interface Constant {
  value: number;
}

declare const WebAssembly: {
  Module: new (bytes: Uint8Array) => object;
  Instance: new (module: object, imports: object) => { exports: { memory: { buffer: ArrayBuffer } } };
};

const modules = new Map<string, object>();

/** One instance of a module, with a memory of its own. A boolean crosses into it, and comes back, as 0 or 1. */
export class Instance<Exports> {
  readonly exports: Exports;
  readonly #memory: { buffer: ArrayBuffer };
  #bytes = Buffer.alloc(0);

  /** `host` has the functions that the module's host.ts declares. */
  constructor(name: string, host: object) {
    const module = modules.get(name) ?? new WebAssembly.Module(readFileSync(packagePath(`dist/assets/${name}.wasm`)));
    modules.set(name, module);
    const { exports } = new WebAssembly.Instance(module, { host });
    this.exports = exports as Exports;
    this.#memory = exports.memory;
  }

  /** Valid until the next call into the module, which may enlarge the memory. */
  get memory(): Buffer {
    if (this.#bytes.length === 0) this.#bytes = Buffer.from(this.#memory.buffer);
    return this.#bytes;
  }

  write(address: number, bytes: Uint8Array): void {
    this.memory.set(bytes, address >>> 0);
  }
}
