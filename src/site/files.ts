import { type Dirent, readdirSync, readFileSync, type Stats, statSync } from 'node:fs';
import { join, posix, relative, resolve, sep } from 'node:path';
import { decodeText } from '../io/decode.ts';
import { decodeMarkup } from '../io/decode-markup.ts';
import { causeOf, Refusal } from '../refusal.ts';

/** `other` is a pipe, a device or a link that leads nowhere. */
export type Kind = 'file' | 'folder' | 'other';

const kindOfEntry = (entry: Dirent | Stats): Kind =>
  entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';

/** What a path leads to, through any links. */
export function kindOnDisk(path: string): Kind {
  try {
    return kindOfEntry(statSync(path));
  } catch {
    return 'other';
  }
}

function unreadable(label: string, cause: string): Refusal {
  return new Refusal('unreadable', `${label} could not be read (${cause})`, 'Check its path and permissions.');
}

/** The text of a regular file. A pipe is refused, since reading it might never end. */
export function readText(file: string, { label, limit = 2 ** 28 }: { label: string; limit?: number }): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile()) throw unreadable(label, 'not a regular file');
    if (stats.size > limit)
      throw new Refusal('too-large', `${label} is larger than ${limit / 2 ** 20} MB`, 'Split it, or leave it out.');
    return (/\.(?:x?html?|xml|svg)$/i.test(file) ? decodeMarkup : decodeText)(readFileSync(file));
  } catch (error) {
    throw error instanceof Refusal ? error : unreadable(label, causeOf(error));
  }
}

/** The files under a folder, by paths with forward slashes. Case counts on every system, as it does on most hosts. */
export class FileTree {
  readonly root: string;
  private readonly folders = new Map<string, Map<string, Kind>>();

  constructor(root: string) {
    this.root = root;
  }

  entries(folder: string): Map<string, Kind> {
    const known = this.folders.get(folder);
    if (known) return known;
    const entries = new Map<string, Kind>();
    try {
      for (const entry of readdirSync(join(this.root, folder), { withFileTypes: true })) {
        const { name } = entry;
        entries.set(name, entry.isSymbolicLink() ? kindOnDisk(join(this.root, folder, name)) : kindOfEntry(entry));
      }
    } catch (error) {
      throw unreadable(`the folder ${folder || this.root}`, causeOf(error));
    }
    this.folders.set(folder, entries);
    return entries;
  }

  /** The path must be normal: `..` only at its start. */
  kindOf(path: string): Kind | undefined {
    const cut = path.lastIndexOf('/');
    const folder = path.slice(0, Math.max(cut, 0));
    const name = path.slice(cut + 1);
    if (path === '' || name === '..') return 'folder';
    return this.kindOf(folder) === 'folder' ? this.entries(folder).get(name) : undefined;
  }

  /** The way from the root to an absolute path. */
  pathOf(file: string): string {
    return relative(this.root, resolve(file)).replaceAll(sep, '/');
  }

  /** The text of a file, or none if there is no such file. */
  readIfThere(path: string): string {
    return this.kindOf(path) === 'file' ? readText(join(this.root, path), { label: path }) : '';
  }
}

/** The folders that hold a path, the nearest first and `.` last. */
export function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [folder] : [folder, ...foldersAbove(folder)];
}
