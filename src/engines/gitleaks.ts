import { readFileSync } from 'node:fs';
import { stringify } from 'smol-toml';
import * as z from 'zod/mini';
import type { Adapter } from './adapter.ts';

const FOUND = 42;

const reportSchema = z.array(
  z.object({ File: z.string(), RuleID: z.string(), Match: z.string(), Secret: z.string(), StartLine: z.number() }),
);

export const GITLEAKS: Adapter = {
  // One byte more would let the text put a disc image's signature where Gitleaks looks for it.
  pieceBytes: 32_768,
  module: 'github.com/zricethezav/gitleaks/v8',
  oldest: '8.27.0',
  howToGet: 'Get it from https://github.com/gitleaks/gitleaks/releases',
  versionArguments: ['version'],
  takesUnicodeKeywords: true,
  configName: 'config.toml',
  // The default allowlist drops any secret like "TrueNorth" or "/home/me/". Our rules' secret is an empty group.
  configOf: (rules) =>
    stringify({
      extend: { useDefault: true },
      rules: rules.map(({ id, regex, keyword }) => ({
        id,
        // The empty group must be the first. It goes last if it can, since in front it stops RE2 from skipping to a literal.
        regex: /\((?!\?[ims]*:)/.test(regex) ? `()(?:${regex})` : `(?:${regex})()`,
        secretGroup: 1,
        keywords: keyword === undefined ? [] : [keyword],
      })),
    }),
  argumentsOf: ({ config, report }) => [
    ...['detect', '--no-git', '--source', '.', '--config', config, '--report-format', 'json', '--report-path', report],
    ...[
      '--exit-code',
      String(FOUND),
      '--no-banner',
      '--no-color',
      '--ignore-gitleaks-allow',
      '--max-decode-depth',
      '5',
    ],
  ],
  foundCode: FOUND,
  async read({ report, stderr }) {
    const log = readFileSync(stderr, 'utf8');
    const occurrences = reportSchema
      .parse(JSON.parse(readFileSync(report, 'utf8')))
      .map(({ File, RuleID, Match, Secret, StartLine }) => ({
        file: File,
        rule: RuleID,
        match: Match,
        values: [Secret],
        line: StartLine,
      }));
    return {
      occurrences,
      totals: { bytes: Number(/scanned ~(\d+) bytes/.exec(log)?.[1]) },
      errors: log.match(/^\S+ (?:ERR|FTL) /gm)?.length ?? 0,
    };
  },
};

export const BETTERLEAKS: Adapter = {
  ...GITLEAKS,
  module: 'github.com/betterleaks/betterleaks',
  oldest: '1.10.1',
  howToGet: 'Get it from https://github.com/betterleaks/betterleaks/releases',
  takesUnicodeKeywords: false,
};
