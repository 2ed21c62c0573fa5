import { BARRIER } from '../../extract/text-builder.ts';

/** Many short texts, such as paths or samples, as one document, with the line on which each starts. */
export function listDocument(items: readonly { text: string }[]): { text: string; lines: number[] } {
  let line = 1;
  const lines = items.map(({ text }) => {
    const first = line;
    line += text.includes('\n') ? text.split('\n').length + 1 : 2;
    return first;
  });
  return { text: items.map(({ text }) => text).join(BARRIER), lines };
}
