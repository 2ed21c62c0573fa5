// The licence notices of the code and data that the build copies into dist/.
import { readdirSync, readFileSync } from 'node:fs';

const NOTICE_FILE = /^(?:licen[cs]e|copying|copyright|notice|third.?party)/i;
const RULE = `\n\n${'='.repeat(78)}\n`;

/** Code that pdf.js has itself bundled, and for which its package has no licence file. */
const INSIDE_PDFJS = `Inside pdfjs-dist, under the MIT licence, whose text stands elsewhere in this file:

core-js: Copyright 2013-2025 Denis Pushkarev (zloirock.ru), 2025-2026 CoreJS Company (core-js.io)
The Brotli decoder: Copyright the Brotli Authors`;

const noticesIn = (folder) =>
  readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && NOTICE_FILE.test(entry.name))
    .map(({ name }) => `--- ${name}\n\n${readFileSync(`${folder}/${name}`, 'utf8').trim()}`)
    .sort();

function noticeOfPackage({ folder, name, version, license, author }) {
  const texts = noticesIn(folder);
  if (texts.length === 0 && !license) throw new Error(`${name} is bundled and states no licence`);
  const holder = author?.name ?? author ?? 'its authors';
  const body = texts.join('\n\n') || `By ${holder}. The package has no licence file; its manifest states ${license}.`;
  return `${name} ${version}${license ? ` (${license})` : ''}\n\n${body}`;
}

/** `assets` are the folders of node_modules that were copied. */
export function noticesOf(packages, assets) {
  const notices = [
    INSIDE_PDFJS,
    ...packages.map(noticeOfPackage),
    ...assets.map((folder) => [folder.replace('node_modules/', ''), ...noticesIn(folder)].join('\n\n')),
  ];
  return `${['This folder holds code and data of the following projects.', ...[...new Set(notices)].sort()].join(RULE)}\n`;
}
