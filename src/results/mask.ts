import { viewsOf } from '../extract/decode/index.ts';
import { createMatcher } from '../match/matcher.ts';
import type { Rule } from '../registry/rule.ts';

const WITHHELD = '[withheld]';

/** Gives a text with whatever the rules find in it replaced. */
export type Mask = (text: string) => string;

const isPartEnd = (byte: number | undefined): boolean => byte === undefined || byte === 0x2f || byte === 0x3e;

/** Finds any of many texts, by their first four bytes. A very short one or a plain word is masked only with its label. */
function secretFinder(secrets: readonly string[]): (text: Buffer) => { start: number; end: number }[] {
  const byHead = new Map<number, Buffer[]>();
  for (const secret of new Set(secrets)) {
    const bytes = Buffer.from(secret.trim());
    if (bytes.length < 8 || /^[A-Z]?[a-z]{1,11}$/.test(secret)) continue;
    if (!byHead.get(bytes.readInt32LE())?.push(bytes)) byHead.set(bytes.readInt32LE(), [bytes]);
  }
  return (text) => {
    const found = [];
    for (let start = 0; byHead.size > 0 && start + 4 <= text.length; start++) {
      for (const secret of byHead.get(text.readInt32LE(start)) ?? []) {
        const end = start + secret.length;
        if (secret.equals(text.subarray(start, end))) found.push({ start, end });
      }
    }
    return found;
  };
}

/** Masks by the same matcher and views that find, so that no spelling is found and yet shown. */
export async function createMask(rules: readonly Rule[], secrets: readonly string[] = []): Promise<Mask> {
  const match = await createMatcher(rules);
  const findSecrets = secretFinder(secrets);
  const known = new Map<string, string>();

  function mask(original: string): string {
    const text = Buffer.from(original);
    const hidden = new Uint8Array(text.length);
    for (const view of viewsOf(text, () => false)) {
      if (view.kind !== 'view') return WITHHELD;
      for (const hit of [...match(view.text), ...findSecrets(view.text)]) {
        let { start, end } = hit;
        if (view.via.length > 0) {
          // Where an encoded name begins and ends is not exactly known, so the whole part of the path goes.
          [start, end] = [view.origin(start), view.origin(end - 1)];
          while (!isPartEnd(text[start - 1])) start--;
          while (!isPartEnd(text[end])) end++;
        }
        hidden.fill(1, start, end);
      }
    }
    let masked = '';
    for (let from = 0; from < text.length; ) {
      const change = hidden.indexOf(hidden[from] === 1 ? 0 : 1, from);
      const to = change < 0 ? text.length : change;
      masked += hidden[from] === 1 ? WITHHELD : text.toString('utf8', from, to);
      from = to;
    }
    return masked;
  }

  return (text) => {
    const masked = known.get(text) ?? mask(text);
    if (known.size < 100_000) known.set(text, masked);
    return masked;
  };
}

/** Reports put the root before each path. Where only the two together spell a name, the whole root goes. */
export function maskRoot(root: string, places: readonly { path?: string }[], mask: Mask): string {
  const masked = mask(root);
  const paths = [...new Set(places.map(({ path = '' }) => `${masked}/${path}`))];
  return paths.every((path) => mask(path) === path) ? masked : WITHHELD;
}
