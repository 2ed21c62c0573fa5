import { hash } from 'node:crypto';
import { STYLE } from './html-style.ts';
import { html, Markup } from './markup.ts';

export interface Page {
  /** The tool's name is put after it. `--output` knows its own reports by that. */
  title: string;
  tool: string;
  main: Markup;
  /** Added to the shared stylesheet. */
  style?: string;
  /** Our own code. It can call `download(name, text)` and `quoted(text)`. Without one, the page can run nothing. */
  script?: string;
}

const HELPERS = String.raw`
function download(name, text) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'text/yaml' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
// A JSON string is a YAML string, once the characters that YAML forbids are escaped too.
function quoted(text) {
  const escape = (character) => '\\u' + character.charCodeAt(0).toString(16).padStart(4, '0');
  return JSON.stringify(text).replace(/[\x7f-\x9f\u2028\u2029\ufeff\ufffd-\uffff]/g, escape);
}
`;

const sourceOf = (code: string): string => `'sha256-${hash('sha256', code, 'base64')}'`;

/** One file that loads nothing. Should some text ever get through as markup, its policy still lets none of it run. */
export function renderPage({ title, tool, main, style: ownStyle = '', script: ownScript }: Page): string {
  const style = STYLE + ownStyle;
  const script = ownScript && `'use strict';${HELPERS}${ownScript}`;
  const policy = [
    "default-src 'none'",
    'img-src data:',
    `style-src ${sourceOf(style)}`,
    ...(script ? [`script-src ${sourceOf(script)}`] : []),
    "base-uri 'none'",
    "form-action 'none'",
  ];
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${new Markup(policy.join('; '))}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="robots" content="noindex">
<title>${title} · ${tool}</title>
<style>${new Markup(style)}</style>
</head>
<body>
<main>
${main}
</main>
${script && html`<script>${new Markup(script)}</script>\n`}</body>
</html>
`.source;
}
