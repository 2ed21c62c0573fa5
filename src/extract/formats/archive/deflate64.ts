import { configure, Uint8ArrayReader, Uint8ArrayWriter, ZipReader, ZipWriter } from '@zip.js/zip.js';
import type { Header } from '../../bytes/zip-records.ts';
import { asBuffer } from '../../source.ts';

configure({ useWebWorkers: false });

/** Node has no Deflate64, and zip.js offers it only for an entry of an archive; so the data is wrapped in one. */
export async function* expandDeflate64(stored: Buffer, { method, size, crc }: Header): AsyncIterable<Buffer> {
  const writer = new ZipWriter(new Uint8ArrayWriter());
  const options = { passThrough: true, compressionMethod: method, uncompressedSize: size, crc32: crc };
  await writer.add('entry', new Uint8ArrayReader(new Uint8Array(stored)), options);
  const [entry] = await new ZipReader(new Uint8ArrayReader(await writer.close())).getEntries();
  if (!entry || entry.directory) throw new Error('the wrapped entry is missing');
  const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
  const failure = entry.getData(writable).then(
    () => undefined,
    (error: unknown) => {
      writable.abort(error).catch(() => undefined);
      return error;
    },
  );
  for await (const chunk of readable) yield asBuffer(chunk);
  if (await failure) throw await failure;
}
