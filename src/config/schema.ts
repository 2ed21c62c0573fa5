import * as z from 'zod/mini';
import { ENGINE_NAMES } from '../engines/names.ts';

const text = z.string().check(z.trim(), z.minLength(1));
const amount = z.optional(z.number().check(z.positive()));
const digest = z.string().check(z.toLowerCase(), z.regex(/^[0-9a-f]{32,64}$/i, 'a digest must be copied whole'));

const engine = z.enum(ENGINE_NAMES);

const waiverSchema = z
  .strictObject({
    sha256: z.optional(digest),
    rule: z.optional(text),
    path: z.optional(text),
    context: z.optional(digest),
    text: z.optional(text),
    reason: text,
    expires: z.optional(z.iso.date('expires must be a date written as 2027-06-30')),
  })
  .check(
    z.refine(
      ({ sha256, rule, path, context, text }) =>
        [sha256, context, text].filter(Boolean).length === 1 && Boolean(sha256 || (rule && (text || path))),
      'a waiver needs sha256 (a gap), or rule, path and context (a finding), or rule and text (a site finding)',
    ),
  );

export const configSchema = z.strictObject({
  siteUrl: z.optional(text),
  exclude: z.optional(z.array(text)),
  ledger: z.optional(text),
  ocr: z.optional(
    z.strictObject({
      languages: z.optional(z.array(text).check(z.minLength(1))),
      unreadScripts: z.optional(z.array(text)),
    }),
  ),
  limits: z.optional(
    z.strictObject({
      depth: amount,
      fileMegabytes: amount,
      expandedMegabytes: amount,
      megapixels: amount,
      secondsPerFile: amount,
    }),
  ),
  engines: z.nullish(
    z.array(z.union([engine, z.strictObject({ name: engine, path: z.optional(text), seconds: amount })])),
  ),
  waivers: z.nullish(z.array(waiverSchema)),
});

export type Config = z.output<typeof configSchema>;
export type Waiver = z.output<typeof waiverSchema>;
