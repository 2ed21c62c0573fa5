import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  statSync,
  symlinkSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join, relative, resolve } from 'node:path';
import { decodeText } from '../../io/decode.ts';
import { withCleanup } from '../../io/on-exit.ts';
import { isWithin, realPath } from '../../io/write.ts';
import { causeOf, Refusal } from '../../refusal.ts';

/** A path is relative to the folder that was copied. */
export type Edit = Rewrite | { path: string; create: string } | { path: string; remove: true };

export interface Rewrite {
  path: string;
  change(text: string): string;
}

export interface Fault {
  description: string;
  edits: Edit[];
  /** Variables that the check sees changed, for a fault that lies in no file. */
  env?: Record<string, string>;
}

/** Replaces a text that must stand in the file exactly once, so that the fault lands where its author meant it to. */
export function replaceOnce(path: string, old: string, replacement: string): Rewrite {
  const change = (text: string): string => {
    const parts = text.split(text.includes(old) ? old : old.replaceAll('\n', '\r\n'));
    if (parts.length === 2) return parts.join(replacement);
    throw unplantable(`the text to replace stands in ${path} ${parts.length - 1} times, not once`);
  };
  return { path, change };
}

function unplantable(cause: string): Refusal {
  return new Refusal('could-not-plant', cause, 'Correct the fault.');
}

/** Installed packages are too large to copy. Each is linked, and no edit is made through such a link. */
const PACKAGES = /(?:^|[\\/])(?:node_modules(?:[\\/]@[^\\/]+)?|\.?venv)$/;
const PACKAGE_CACHE = /^\.(?:cache|vite.*|tmp)$/;

/** A copy of a folder in which faults can be planted. The original is only ever read. */
export class Scratch {
  readonly root: string;
  private readonly original: string;
  private readonly holder: string;
  private edited: string[] = [];

  private constructor(original: string) {
    this.original = realPath(original);
    this.holder = realpathSync.native(mkdtempSync(join(tmpdir(), 'prove-')));
    this.root = join(this.holder, basename(this.original) || 'source');
  }

  /** The copy is removed when the work ends, whichever way. */
  static async of<Result>(original: string, work: (scratch: Scratch) => Promise<Result>): Promise<Result> {
    const scratch = new Scratch(original);
    const remove = (): void => rmSync(scratch.holder, { recursive: true, force: true, maxRetries: 3 });
    return withCleanup(remove, () => {
      scratch.restore('everything');
      return work(scratch);
    });
  }

  /** Makes the edits, and reads each back. One that changes nothing, or does not land, is refused. */
  plant({ edits, env }: Fault): void {
    if (edits.length === 0 && !env) throw unplantable('it has no edit');
    for (const edit of edits) {
      const place = resolve(this.root, edit.path);
      const file = 'change' in edit ? realPath(place) : join(realPath(dirname(place)), basename(place));
      if (!isWithin(file, this.root) || file === this.root) throw unplantable(`${edit.path} lies outside the copy`);
      if (existsSync(file) === 'create' in edit)
        throw unplantable(`${edit.path} is ${'create' in edit ? 'already' : 'not'} there`);
      const before = 'change' in edit ? decodeText(readFileSync(file)) : undefined;
      const after = 'change' in edit ? edit.change(before ?? '') : 'create' in edit ? edit.create : undefined;
      if (after !== undefined && after === before) throw unplantable(`the edit changes nothing in ${edit.path}`);

      const newFolder = mkdirSync(dirname(file), { recursive: true });
      this.edited.push(relative(this.root, newFolder === undefined ? file : realPath(newFolder)));
      const mode = statSync(file, { throwIfNoEntry: false })?.mode;
      rmSync(file, { recursive: true, force: true });
      if (after !== undefined) writeFileSync(file, after, { mode });
      if ((existsSync(file) ? readFileSync(file, 'utf8') : undefined) !== after)
        throw unplantable(`the edit did not land in ${edit.path}`);
    }
  }

  /** Undoes the edits, or also whatever a program has written since. */
  restore(extent: 'edits' | 'everything'): void {
    try {
      for (const path of this.edited) rmSync(join(this.root, path), { recursive: true, force: true });
      for (const path of extent === 'edits' ? this.edited : ['']) this.mirror(path);
      this.edited = [];
    } catch (error) {
      throw new Refusal(
        'copy-failed',
        `the scratch copy could not be made (${causeOf(error)})`,
        'Check that the source is readable, and that the temporary folder has room.',
      );
    }
  }

  private mirror(path: string): void {
    const [from, to] = [join(this.original, path), join(this.root, path)];
    const isPackage = PACKAGES.test(dirname(path)) && !PACKAGES.test(path);
    if (from === this.holder) return;
    const read = PACKAGES.test(path) ? statSync : lstatSync;
    const wanted = isPackage && PACKAGE_CACHE.test(basename(path)) ? undefined : read(from, { throwIfNoEntry: false });
    const present = lstatSync(to, { throwIfNoEntry: false });

    if (wanted?.isDirectory() && !isPackage) {
      if (!present?.isDirectory()) {
        rmSync(to, { force: true });
        mkdirSync(to);
      }
      for (const name of new Set([...readdirSync(from), ...readdirSync(to)])) this.mirror(join(path, name));
    } else if (wanted?.isFile()) {
      if (present?.isFile() && present.size === wanted.size && Math.abs(present.mtimeMs - wanted.mtimeMs) < 1) return;
      if (present) rmSync(to, { recursive: true });
      copyFileSync(from, to, constants.COPYFILE_FICLONE);
      utimesSync(to, wanted.atimeMs / 1000, wanted.mtimeMs / 1000);
    } else {
      if (present) rmSync(to, { recursive: true });
      // Pipes, sockets and links that lead nowhere are left out.
      if (wanted && (wanted.isDirectory() || wanted.isSymbolicLink()) && existsSync(from)) this.link(from, to);
    }
  }

  /** A link into the original, such as a workspace's package, must lead into the copy. */
  private link(from: string, to: string): void {
    const target = realpathSync.native(from);
    const inside = relative(this.original, target);
    const isCopied = isWithin(target, this.original) && !/(?:^|[\\/])(?:node_modules|\.?venv)[\\/]/.test(inside);
    symlinkSync(isCopied ? join(this.root, inside) : target, to, statSync(target).isDirectory() ? 'junction' : 'file');
  }
}
