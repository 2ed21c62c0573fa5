import { isUtf8 } from 'node:buffer';
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { realPath, writeAtomically } from '../../io/write.ts';
import { Refusal } from '../../refusal.ts';
import type { CodeBlock } from '../pages/page.ts';

export interface BlockUpdate {
  path: string;
  block: CodeBlock;
  text: string;
}

/** What stands before a fence, such as a list's indentation or a quote's mark, and the fence. */
const FENCE = /^(\ufeff?(?:[\s>]|[-*+] |\d+[.)] )*)(`{3,}|~{3,})/;

function replaceBlock(lines: string[], { path, block, text }: BlockUpdate): void {
  const opening = block.line - 2;
  const [, before = '', fence] = FENCE.exec(lines[opening] ?? '') ?? [];
  const closing = fence
    ? lines.findIndex((line, at) => at > opening && line.replace(/^[\s>]*/, '').startsWith(fence))
    : -1;
  if (!fence || closing < 0 || closing > opening + 1 + block.text.split('\n').length)
    throw new Refusal(
      'not-updated',
      `the block at ${path}:${block.line} is not fenced`,
      'Put ``` before and after it.',
    );
  // The fence must be longer than any that the new text holds.
  const longest = (text.match(/`{3,}|~{3,}/g) ?? []).reduce(
    (most, run) => Math.max(most, run.length + 1),
    fence.length,
  );
  const newFence = fence.charAt(0).repeat(longest);
  const margin = before.replace('\ufeff', '').replace(/[^\s>]/g, ' ');
  const ending = lines[opening]?.endsWith('\r') ? '\r' : '';
  lines.splice(
    opening,
    closing - opening + 1,
    lines[opening]?.replace(fence, newFence) ?? '',
    ...text.split('\n').map((line) => (margin + line).trimEnd() + ending),
    lines[closing]?.replace(/`{3,}|~{3,}/, newFence) ?? '',
  );
}

/** Rewrites fenced blocks in Markdown files, and leaves every other byte as it is. Gives a line to report for each. */
export function updateBlocks(root: string, updates: readonly BlockUpdate[]): string[] {
  const distinct = [...new Map(updates.map((update) => [`${update.path}:${update.block.line}`, update])).values()];
  for (const path of new Set(distinct.map((update) => update.path))) {
    const file = realPath(join(root, path));
    const bytes = readFileSync(file);
    if (!isUtf8(bytes)) throw new Refusal('not-updated', `${path} is not UTF-8`, 'Save it as UTF-8.');
    const lines = bytes.toString().split('\n');
    // From the last block backwards, so that the line numbers of the others stay true.
    const own = distinct.filter((update) => update.path === path).sort((a, b) => b.block.line - a.block.line);
    for (const update of own) replaceBlock(lines, update);
    const { mode } = statSync(file);
    writeAtomically(file, lines.join('\n'), path);
    chmodSync(file, mode);
  }
  return distinct.map(({ path, block }) => `the block at ${path}:${block.line} was rewritten`);
}
