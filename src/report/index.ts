import type { Report } from '../results/report.ts';
import { renderText } from './text.ts';

/** Every report format. A renderer sees the report and nothing else, so it has nothing to mask. */
const RENDERERS = {
  text: renderText,
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
  sarif: async (report: Report) => (await import('./sarif.ts')).renderSarif(report),
  github: async (report: Report) => (await import('./github.ts')).renderGithub(report),
  html: async (report: Report) => (await import('./html.ts')).renderHtml(report),
} satisfies Record<string, (report: Report) => string | Promise<string>>;

export type ReportFormat = keyof typeof RENDERERS;

export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function renderReport(report: Report, format: ReportFormat = 'text'): Promise<string> {
  return RENDERERS[format](report);
}
