import type { Inspection } from '../inspection.ts';

export const INSPECTION_FORMATS = ['text', 'json', 'html'] as const;

export type InspectionFormat = (typeof INSPECTION_FORMATS)[number];

/** The text report shows the top of each list, unless `all` is set. */
export async function renderInspection(
  inspection: Inspection,
  format: InspectionFormat,
  { all = false }: { all?: boolean } = {},
): Promise<string> {
  if (format === 'json') return `${JSON.stringify(inspection, undefined, 2)}\n`;
  if (format === 'html') return (await import('./html.ts')).renderHtml(inspection);
  return (await import('./text.ts')).renderText(inspection, all);
}
