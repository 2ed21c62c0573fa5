import { isUtf8 } from 'node:buffer';

/** A path as it is shown and scanned: a part of it that is not UTF-8 is percent-encoded. */
export function pathOfBytes(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const encode = (character: string): string => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return bytes.toString('latin1').replace(/[^/]+/g, (part) => {
    const raw = Buffer.from(part, 'latin1');
    return isUtf8(raw) ? raw.toString() : part.replace(/[%\x80-\xff]/g, encode);
  });
}

/** Whether a path may have been percent-encoded by `pathOfBytes`. `readingsOfPath` in charsets.ts then decodes it. */
export function hasLegacyBytes(path: string): boolean {
  return /%[89A-F][\dA-F]/.test(path);
}

/** The glob that leaves out an entry of an archive, or a folder that it lies in. The archive counts as a folder. */
export function globExcluding(
  archive: string,
  entry: string,
  excludedBy: (path: string) => string | undefined,
): string | undefined {
  let path = archive;
  for (const part of partsOf(entry)) {
    path += `/${part}`;
    const glob = excludedBy(path);
    if (glob !== undefined) return glob;
  }
  return undefined;
}

/** The folders and name of an entry. Zip files from Windows can have backslashes, and tar files a leading `./`. */
export function partsOf(entry: string): string[] {
  return entry.split(/[\\/]/).filter((part) => part !== '' && part !== '.');
}
