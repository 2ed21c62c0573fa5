export type { Controls, Finding, Gap, Report, Verdict } from './verdict/report.ts';
