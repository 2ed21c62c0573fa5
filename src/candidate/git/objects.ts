import type { Socket } from 'node:net';
import type { Blob } from '../candidate.ts';
import { type GitProcess, git, linesOf, startGit } from './run.ts';

export interface GitObject {
  id: string;
  type: string;
  size: number;
}

function parseHeader(line: string): GitObject | undefined {
  const [, id, type = '', size] = /^([0-9a-f]{40,64}) (blob|tree|commit|tag) (\d+)$/.exec(line) ?? [];
  return id === undefined ? undefined : { id, type, size: Number(size) };
}

/** What each id or revision stands for, or nothing where the repository has no such object. */
export async function lookUp(repository: string, names: readonly string[]): Promise<(GitObject | undefined)[]> {
  if (names.length === 0) return [];
  return linesOf(await git(repository, ['cat-file', '--batch-check', '--buffer'], { lines: names })).map(parseHeader);
}

/** Small objects, whole. One that is missing fails the run. */
export async function readObjects(
  repository: string,
  ids: readonly string[],
): Promise<(GitObject & { content: Buffer })[]> {
  if (ids.length === 0) return [];
  const output = await git(repository, ['cat-file', '--batch', '--buffer'], { lines: ids });
  let at = 0;
  return ids.map(() => {
    const start = output.indexOf(10, at) + 1;
    const object = parseHeader(output.toString('latin1', at, start - 1));
    if (!object) throw missingObject();
    at = start + object.size + 1;
    return { ...object, content: output.subarray(start, at - 1) };
  });
}

function missingObject(): Error {
  return Object.assign(new Error('git did not give the object'), { code: 'GIT_OBJECT_MISSING' });
}

const IDLE_MS = 500;

/** Idle readers, by repository. Starting git for each blob would cost more than scanning the blob. */
const idle = new Map<string, BlobReader>();

class BlobReader {
  readonly #child: GitProcess;
  readonly #output: AsyncIterator<Buffer>;
  #rest: Buffer = Buffer.alloc(0);
  #timer: NodeJS.Timeout | undefined;

  constructor(repository: string) {
    this.#child = startGit(repository, ['cat-file', '--batch']);
    this.#child.on('error', () => this.#child.stdout.destroy());
    this.#child.unref();
    this.#output = this.#child.stdout[Symbol.asyncIterator]();
  }

  async #take(most: number): Promise<Buffer> {
    if (this.#rest.length === 0) {
      const { done, value } = await this.#output.next();
      if (done) throw missingObject();
      this.#rest = value;
    }
    const taken = this.#rest.subarray(0, most);
    this.#rest = this.#rest.subarray(taken.length);
    return taken;
  }

  async *read({ repository, id }: Blob, size: number): AsyncGenerator<Buffer> {
    const output = this.#child.stdout as Socket;
    clearTimeout(this.#timer);
    output.ref();
    let isReusable = false;
    try {
      this.#child.stdin.write(`${id}\n`);
      const expected = `${id} blob ${size}\n`;
      for (let header = ''; header !== expected; ) {
        header += (await this.#take(expected.length - header.length)).toString('latin1');
        if (!expected.startsWith(header)) throw missingObject();
      }
      for (let left = size; left > 0; ) {
        const chunk = await this.#take(left);
        left -= chunk.length;
        yield chunk;
      }
      await this.#take(1);
      isReusable = true;
    } finally {
      if (isReusable && !idle.has(repository)) {
        output.unref();
        idle.set(repository, this);
        this.#timer = setTimeout(() => idle.delete(repository) && this.#child.kill(), IDLE_MS).unref();
      } else this.#child.kill();
    }
  }
}

/** The bytes of a blob as git holds them: no filter, attribute or line-ending rule applies. */
export function streamBlob(blob: Blob, size: number): AsyncGenerator<Buffer> {
  const reader = idle.get(blob.repository) ?? new BlobReader(blob.repository);
  idle.delete(blob.repository);
  return reader.read(blob, size);
}
