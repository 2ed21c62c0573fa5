import { lineAt, type Page } from '../pages/page.ts';
import { pastTest } from './page-kinds.ts';

/** A page tells its reader to install this version of a package or repository. */
export interface StatedPin {
  subject: string;
  version: string;
  text: string;
  line: number;
  /** It also admits later versions with the same major number, as Cargo's `"1.2"` does. */
  isRange: boolean;
}

const VERSION = 'v?(?<version>\\d+(?:\\.\\d+){0,2})(?![\\w.]*\\d|\\.x|-(?!(?:alpine|slim|debian|bookworm))[a-z\\d])';
const REPOSITORY = '(?<subject>[\\w.-]+/[\\w.-]+?)(?:\\.git)?';
const PINS = [
  // npm, go install, GitHub Actions, pip and container images.
  `(?<![\\w@./-])(?<subject>@?[\\w./-]*[a-z\\d])(?:\\[[\\w,]+\\])?(?:@|==|(?<range>@[\\^~]|~=)|:(?=v?\\d+\\.\\d))${VERSION}`,
  // CDNs.
  `(?:/npm/|/gh/|unpkg\\.com/|esm\\.sh/|npm:)(?<subject>(?:@?[\\w-]+/)?[\\w.-]+)@${VERSION}`,
  // Downloads, install scripts and git URLs.
  `github\\.com/${REPOSITORY}(?:/releases/download/|/archive/(?:refs/tags/)?|[@#](?=v?\\d+\\.))${VERSION}`,
  `raw\\.githubusercontent\\.com/${REPOSITORY}/(?=v?\\d+\\.)${VERSION}`,
  `VERSION=["']?${VERSION}[\\s\\S]{0,400}?github\\.com/${REPOSITORY}/releases/download/v?\\$`,
  // pre-commit.
  `\\brepo: *\\S*?${REPOSITORY}/?['"]?[ \\t]*\\n(?:[ \\t]*#.*\\n)*\\s*(?:rev|sha): *['"]?${VERSION}`,
  // A dependency in Cargo.toml, package.json or go.mod.
  `^[ \\t]*(?<subject>[\\w-]+) *= *(?:\\{.*?version *= *)?(?<range>"\\^?)${VERSION}"`,
  `^[ \\t]*"(?<subject>[@\\w/.-]+)": *"(?<range>[\\^~])?${VERSION}"`,
  `^(?:require |\\t)(?<subject>[\\w.-]+/[\\w./-]+) (?=v)${VERSION}`,
  `\\bcargo install .*?(?<subject>\\b[a-z][\\w-]+) (?:--[\\w-]+ )*--vers(?:ion)?[ =]["']?(?<range>\\^)?${VERSION}`,
].map((pattern) => new RegExp(pattern, 'dgm'));

/** Such a passage shows how to choose a version, and any number will do for that. */
const ANY_VERSION =
  /\b(?:specific|particular|certain|exact|given|desired|another|different|older|multiple|downgrad\w+|substitut\w+|replac\w+|pin(?:ned|ning)? (?:to|a|the))\b/i;

const INSTALLER_OUTPUT = /^\s*(?:[+└├│]|`--|> \S+@\S+ )|\b(?:[Ii]nstalled|Installing|Collecting|Downloading|added)\b/;

/** The places where an install line can stand: code blocks, code spans with a command, and links to downloads. */
function placesIn(page: Page): { start: number; line: number; text: string; isBlock: boolean }[] {
  const { blocks, code, links } = page;
  const starts = new Set(blocks.map(({ start }) => start));
  const spans = code.flatMap(({ start, end }) => {
    const text = page.text.slice(start, end);
    return !starts.has(start) && /\b(?:install|i|add|get|npx|uses:) /.test(text)
      ? { start, line: lineAt(page, start), text }
      : [];
  });
  const downloads = links.flatMap(({ url, line, words }) =>
    words && url.includes('/releases/download/') ? { start: words.start, line, text: url } : [],
  );
  return [
    ...blocks.map((block) => ({ ...block, isBlock: true })),
    ...[...spans, ...downloads].map((place) => ({ ...place, isBlock: false })),
  ];
}

export function pinsIn(page: Page): StatedPin[] {
  const isPast = pastTest(page);
  return placesIn(page).flatMap(({ start, line, text, isBlock }) => {
    if (!/\d\.\d|["@]\^?v?\d/.test(text) || isPast(start, isBlock)) return [];
    const paragraphs = page.text.slice(Math.max(0, start - 300), start).split('\n');
    const introduction = paragraphs.slice(isBlock ? -2 : -1).join(' ');
    return PINS.flatMap((pattern) => [...text.matchAll(pattern)]).flatMap(({ groups = {}, indices }) => {
      const { subject = '', version = '', range } = groups;
      const lines = text.slice(0, indices?.groups?.version?.[0]).split('\n');
      const ownLine = text.split('\n', lines.length).at(-1) ?? '';
      const comment = lines.slice(0, -1).findLast((other) => /^\s*(?:#|\/\/|$)/.test(other)) ?? '';
      if (INSTALLER_OUTPUT.test(ownLine) || ANY_VERSION.test(`${introduction} ${comment} ${ownLine}`)) return [];
      const word = ownLine.split(/[\s"'<>]+/).findLast((other) => other.includes(version)) ?? version;
      return {
        subject,
        version,
        text: word.replace(/^[[(]+|[\]),;]+$/g, ''),
        line: line + lines.length - 1,
        isRange: range !== undefined,
      };
    });
  });
}
