import { posix } from 'node:path';
import fastGlob from 'fast-glob';
import { fieldOf, MANIFESTS } from '../claims/manifest.ts';
import { NUMBER, parseNumber } from '../claims/numbers.ts';
import type { PredicateSpec } from '../claims/schema.ts';
import type { SourceTree } from '../claims/source.ts';
import { textPattern } from '../claims/template.ts';
import type { StatedMinimum } from '../stale/stated-minimums.ts';
import { compareVersions, escapeRegExp } from '../words.ts';

/** Something that the source shows and that sites tend to repeat. */
export interface Fact {
  id: string;
  /** Finds its statement in a page. The group `value`, if there is one, becomes the capture. */
  statement: RegExp;
  /** The predicates for this statement, if it is surely about this fact. */
  holds(match: RegExpExecArray, place: Place): PredicateSpec[] | undefined;
}

export interface Place {
  /** The words of the sentence before the statement. */
  lead: string;
  /** The minimum runtimes that its line states. */
  minimums: StatedMinimum[];
}

const VERSION = '\\d+(?:\\.\\d+){0,2}';

const SINCE = /\b(?:since|in|as of|from|after|before|until|with|than)(?: \S+)? $/i;

const LICENCES = [
  {
    id: 'Apache-2.0',
    name: 'Apache(?: Licen[cs]e)?,?[ -](?:Version |v)?2(?:\\.0)?',
    words: ['Apache License', 'Version 2.0'],
  },
  { id: 'MIT', name: 'MIT', words: ['Permission is hereby granted, free of charge'] },
  { id: 'ISC', name: 'ISC', words: ['Permission to use, copy, modify'] },
  { id: 'BSD', name: 'BSD(?:[ -][23][ -]Clause)?', words: ['Redistribution and use in source and binary forms'] },
  { id: 'MPL-2.0', name: '(?:MPL|Mozilla Public Licen[cs]e)(?:[ -]2\\.0)?', words: ['Mozilla Public License'] },
  { id: 'AGPL', name: 'AGPL(?:[ -]?v?3(?:\\.0)?)?', words: ['GNU AFFERO GENERAL PUBLIC LICENSE'] },
  { id: 'LGPL', name: 'LGPL(?:[ -]?v?[23](?:\\.\\d)?)?', words: ['GNU LESSER GENERAL PUBLIC LICENSE'] },
  { id: 'GPL', name: 'GPL(?:[ -]?v?[23](?:\\.0)?)?', words: ['GNU GENERAL PUBLIC LICENSE'] },
];

const RUNTIMES = [
  { id: 'node', name: 'Node(?:\\.js)?', field: 'engines.node' },
  { id: 'python', name: 'Python', field: 'requires-python' },
  { id: 'rust', name: 'Rust', field: 'rust-version' },
];

function manifestField(source: SourceTree, field: string) {
  return MANIFESTS.filter((file) => source.kindOf(file) === 'file').flatMap(
    (file) => fieldOf(source, file, field) ?? [],
  )[0];
}

/** A project may have several licences, each in a file of its own. */
function licenceFacts(source: SourceTree): Fact[] {
  const files = [...source.entries('')].flatMap(([name, kind]) =>
    kind === 'file' && /^(?:licen[cs]e|copying)/i.test(name) ? name : [],
  );
  const declared = manifestField(source, 'license');
  const name = escapeRegExp(manifestField(source, 'name')?.value ?? 'it');
  const aboutProject = new RegExp(
    `^\\W*(?:(?:${name}|it|th(?:is|e) (?:project|software|library|package|crate|code|tool))(?: is| are)?(?: [\\w-]+){0,3}|(?:[\\w-]+ )?under(?: \\w+){0,2}|an?|the)?\\W*$`,
    'i',
  );
  return LICENCES.map(({ id, name, words }) => ({
    id: 'licence',
    statement: new RegExp(
      `(?:\\b(?:[Ll]icensed|[Rr]eleased|[Aa]vailable|[Dd]istributed) under (?:the )?|\\bLicen[cs]e: |(?<=(?:^|\\n)Licen[cs]e *\\n))${name}\\b(?: [Ll]icen[cs]e)?|\\b${name}[ -][Ll]icen[cs]ed?\\b`,
      'g',
    ),
    holds(_, { lead }) {
      // Another sentence may give the licence of a font, a dependency or the docs.
      if (!aboutProject.test(lead)) return undefined;
      const file = files.find((path) =>
        words.every((phrase) => textPattern(phrase, new Map()).test(source.read(path))),
      );
      if (file) return [{ file, contains: words }];
      if (declared && /^[\w.+ ()/-]+$/.test(declared.value) && (declared.value.includes(id) || files.length <= 1))
        return [{ value: declared.file, path: declared.path, contains: [id] }];
      return undefined;
    },
  }));
}

function versionFacts(source: SourceTree): Fact[] {
  const version = manifestField(source, 'version');
  if (!version) return [];
  const name = escapeRegExp(manifestField(source, 'name')?.value ?? 'version');
  const lead = `(?<current>(?:current|latest) (?:version|release)(?: is|:)? v?)|(?:version|release|${name})[ @]v?|v`;
  return [
    {
      id: 'version',
      statement: new RegExp(`\\b(?:${lead})(?<value>\\d+\\.\\d+\\.\\d+(?:-[\\w.]*\\w)?)`, 'dgi'),
      // Other numbers are the versions of other things, or history.
      holds: ({ groups }, { lead }) =>
        (groups?.current ? /^\W*(?:the )?$/i.test(lead) : groups?.value === version.value && !SINCE.test(lead))
          ? [{ value: version.file, path: version.path, equals: '{version}' }]
          : undefined,
    },
  ];
}

function runtimeFacts(source: SourceTree): Fact[] {
  return RUNTIMES.flatMap(({ id, name, field }) => {
    const required = manifestField(source, field);
    if (!required) return [];
    const later = '(?:\\+| (?:or|and) (?:later|newer|higher|above|up))';
    const statement = new RegExp(
      `\\b(?:(?:requires|needs) )?${name} (?:(?:>=|≥) ?)?v?(?<value>${VERSION})(?:${later})?`,
      'dgi',
    );
    const holds: Fact['holds'] = ({ groups = {} }, { minimums }) => {
      const stated = minimums.find(({ runtime, version }) => runtime === id && version === groups.value);
      const least = /^[>=^~ ]*([\d.]+)/.exec(required.value)?.[1];
      // A higher version may be the need of one feature, or of the build.
      if (!stated || !least || compareVersions(stated.version, least) > 0) return undefined;
      // The manifest may add zeros that the page leaves out.
      const parts = (groups.value ?? '').split('.').length;
      const equals = required.value.replace(new RegExp(`\\d+(?:\\.\\d+){0,${parts - 1}}`), `{${id}}`);
      return [{ value: required.file, path: required.path, equals }];
    };
    return { id, statement, holds };
  });
}

/** "12 formats" may be about a folder named `formats`. */
function countFacts(source: SourceTree): Fact[] {
  const folders = new Map<string, string[]>();
  const ignore = ['**/{node_modules,dist,build,target,vendor,venv,fixtures,testdata,test,tests}/**'];
  for (const path of fastGlob.sync('**', {
    cwd: source.root,
    deep: 5,
    ignore,
    followSymbolicLinks: false,
    suppressErrors: true,
  })) {
    const folder = posix.dirname(path);
    if (!folders.has(folder)) folders.set(folder, []);
    folders.get(folder)?.push(path);
  }
  return [...folders].flatMap(([folder, files]) => {
    const noun = posix.basename(folder);
    if (!/^[a-z]{3,}s$/i.test(noun)) return [];
    const endings = new Set(files.map((path) => posix.extname(path)));
    const glob = `${folder}/*${endings.size === 1 ? [...endings][0] : ''}`;
    const holds: Fact['holds'] = ({ groups }) => {
      // Only the very number shows that the folder is meant, and "two options" is too common to show even that.
      return parseNumber(groups?.value ?? '') === files.length && files.length > 2
        ? [{ count: [glob], equals: `{${noun}}` }]
        : undefined;
    };
    return {
      id: noun,
      statement: new RegExp(`(?<![\\w.,-])(?<value>${NUMBER}) (?:[a-z-]+ )?${noun}\\b`, 'dgi'),
      holds,
    };
  });
}

export function factsOf(source: SourceTree): Fact[] {
  return [licenceFacts, versionFacts, runtimeFacts, countFacts].flatMap((facts) => facts(source));
}
