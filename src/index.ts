export { checkSite } from './site/check.ts';
export { type Claim, claimsSchema } from './site/claims/schema.ts';
export type { SiteOptions } from './site/options.ts';
export { type Pack, packSchema } from './site/packs/schema.ts';
export { type ProofReport, proveClaims } from './site/prove.ts';
export { type Draft, renderDraft, suggestClaims } from './site/suggest/index.ts';
export type { Controls, Finding, Gap, Report, Verdict } from './verdict/report.ts';
