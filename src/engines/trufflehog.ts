import { createReadStream } from 'node:fs';
import { createInterface } from 'node:readline';
import * as z from 'zod/mini';
import { MARKER_KEYWORD } from '../controls/markers.ts';
import type { Adapter, Output } from './adapter.ts';

/** Without these it updates itself, and sends each credential that it finds to its provider. */
const OFFLINE = ['--no-update', '--no-verification', '--local-dev'];

const words = z.nullish(z.record(z.string(), z.string()));
const resultSchema = z.object({
  SourceMetadata: z.object({
    Data: z.object({ Filesystem: z.object({ file: z.string(), line: z.optional(z.number()) }) }),
  }),
  DetectorName: z.string(),
  Raw: z.string(),
  ExtraData: words,
  SecretParts: words,
});

/** Shorter parts of a credential are user names, hosts and ports. */
const SECRET_PART = 16;

const linesOf = (file: string): AsyncIterable<string> => createInterface({ input: createReadStream(file) });

export const TRUFFLEHOG: Adapter = {
  pieceBytes: 10_240,
  module: 'github.com/trufflesecurity/trufflehog/v3',
  oldest: '3.95.7',
  howToGet: 'Get it from https://github.com/trufflesecurity/trufflehog/releases',
  versionArguments: ['--version', ...OFFLINE],
  takesUnicodeKeywords: true,
  configName: 'config.yaml',
  // It reports the first group, and demands a keyword: the markers' is in every piece.
  configOf: (rules) =>
    JSON.stringify({
      detectors: rules.map(({ id, regex, keyword = MARKER_KEYWORD }) => ({
        name: id,
        keywords: [keyword],
        regex: { match: `(${regex})` },
      })),
    }),
  argumentsOf: ({ config }) => [
    ...['filesystem', '.', '--json', '--config', config, ...OFFLINE, '--fail', '--fail-on-scan-errors'],
    // Each of these turns off a way to drop results without a word.
    '--results=verified,unknown,unverified,filtered_unverified',
    ...['--allow-verification-overlap', '--scan-entire-chunk', '--detector-timeout=24h', '--archive-timeout=24h'],
  ],
  foundCode: 183,
  async read({ stdout, stderr }) {
    const output: Output = { occurrences: [], totals: {}, errors: 0 };
    for await (const text of linesOf(stdout)) {
      const { SourceMetadata, DetectorName, Raw, ExtraData, SecretParts } = resultSchema.parse(JSON.parse(text));
      const { file, line = 0 } = SourceMetadata.Data.Filesystem;
      const rule = DetectorName === 'CustomRegex' ? (ExtraData?.name ?? DetectorName) : DetectorName;
      const parts = Object.values(SecretParts ?? {}).filter(({ length }) => length >= SECRET_PART);
      output.occurrences.push({ file, rule, match: Raw, values: [Raw, ...parts], line });
    }
    for await (const text of linesOf(stderr)) {
      // Some of its libraries log in plain text.
      const { level, msg, chunks, bytes } = text.startsWith('{"level"') ? JSON.parse(text) : ({} as never);
      if (level === 'error') output.errors++;
      if (msg === 'finished scanning') output.totals = { bytes, files: Number(chunks) };
    }
    return output;
  },
};
