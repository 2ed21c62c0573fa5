import type { Report } from '../verdict/report.ts';
import { renderText } from './text.ts';

/** Every report format. A renderer sees the report and nothing else, so it has nothing to mask. */
const RENDERERS = {
  text: renderText,
  json: (report: Report): string => `${JSON.stringify(report, null, 2)}\n`,
} satisfies Record<string, (report: Report) => string | Promise<string>>;

export type ReportFormat = keyof typeof RENDERERS;

export const REPORT_FORMATS = Object.keys(RENDERERS) as ReportFormat[];

export async function renderReport(report: Report, format: ReportFormat = 'text'): Promise<string> {
  return RENDERERS[format](report);
}
