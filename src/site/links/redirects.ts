import { join } from 'node:path';
import { type FileTree, readText } from '../files.ts';
import { escapeRegExp } from '../words.ts';

export interface Redirect {
  from: RegExp;
  to: string;
}

/** The rules of a `_redirects` file, as Netlify, Cloudflare Pages and GitLab Pages read it. */
export function readRedirects(tree: FileTree): Redirect[] {
  if (tree.kindOf('_redirects') !== 'file') return [];
  return readText(join(tree.root, '_redirects'), { label: '_redirects' })
    .split('\n')
    .flatMap((line) => {
      const [from = '', to = '', status = '301'] = line.trim().split(/\s+/);
      // A rule that serves an error page mends no link. Nor does the catch-all that hands every path to one page.
      if (!from.startsWith('/') || !/^(?:\/|https?:)/.test(to) || !/^[23]/.test(status)) return [];
      if (from === '/*' && !to.includes(':splat')) return [];
      const names = new Set<string>();
      const pattern = escapeRegExp(from.replace(/\/$/, '')).replace(
        /(\\\/)?\\\*|:([a-z]\w*)/gi,
        (_, slash, name = 'splat') => {
          const group = names.has(name) ? '?:' : `?<${name}>`;
          names.add(name);
          return name === 'splat' ? `${slash ? '(?:/|$)' : ''}(${group}.*)` : `(${group}[^/]+)`;
        },
      );
      return { from: new RegExp(`^${pattern}/?$`), to };
    });
}

export function redirected(redirects: readonly Redirect[], path: string): string | undefined {
  for (const { from, to } of redirects) {
    const match = from.exec(path);
    if (match) return to.replace(/:([a-z]\w*)/gi, (written, name: string) => match.groups?.[name] ?? written);
  }
  return undefined;
}
