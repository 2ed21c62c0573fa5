import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { noControls, tally } from '../controls/tally.ts';
import { MEGABYTE } from '../extract/limits.ts';
import { causeOf, Refusal } from '../refusal.ts';
import type { Rule } from '../registry/rule.ts';
import type { Controls, Gap } from '../results/report.ts';
import { gapOfError } from '../results/verdict.ts';
import type { CustomRule, Occurrence, Output } from './adapter.ts';
import { type Content, checkControls, isCustom, plantControls } from './controls.ts';
import type { Reported } from './external.ts';
import { locate } from './locate.ts';
import { execute, filesIn, type Program } from './program.ts';
import type { Piece, Tree } from './scan-tree/pieces.ts';
import { translate } from './translate.ts';

export interface EngineRun {
  reported: Reported[];
  /** Every text that it took for a credential. */
  secrets: string[];
  controls: Controls;
  gaps: Gap[];
  warnings: string[];
}

/** Makes an engine's tree. Its config and output will lie beside it, where the engine does not search. */
export function treeFor({ identity, adapter }: Program, privateFolder: string): Tree {
  const folder = join(privateFolder, identity.name, 'tree');
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  return { folder, pieceBytes: adapter.pieceBytes };
}

/** About twenty times what the slowest engine needs. */
function deadlineFor(pieces: readonly Piece[]): number {
  return 60 + (3 * pieces.reduce((sum, { size }) => sum + size, 0)) / MEGABYTE + pieces.length / 50;
}

async function outputOf(program: Program, tree: Tree, rules: readonly CustomRule[], seconds: number): Promise<Output> {
  const { adapter, identity } = program;
  const folder = dirname(tree.folder);
  const files = filesIn(folder, adapter);
  const failure = (what: string): Refusal => {
    const remedy = `Check it with leak-sweep doctor; it must be version ${adapter.oldest} or later.`;
    return new Refusal('engine-failed', `${identity.name} ${what}`, remedy);
  };
  writeFileSync(files.config, adapter.configOf(rules), { mode: 0o600 });
  const { exitCode, ending } = await execute(program, adapter.argumentsOf(files), {
    cwd: tree.folder,
    folder,
    seconds,
  });
  if (exitCode === 0) throw failure('reported nothing, not even its controls');
  if (exitCode !== adapter.foundCode) throw failure(`stopped before it was done (${ending})`);
  return adapter.read(files).catch((error: unknown) => {
    throw failure(`left no report that can be read (${causeOf(error)})`);
  });
}

function groupByFile(occurrences: readonly Occurrence[]): Map<string, Occurrence[]> {
  const byFile = new Map<string, Occurrence[]>();
  for (const occurrence of occurrences) {
    const file = basename(occurrence.file);
    if (!byFile.get(file)?.push(occurrence)) byFile.set(file, [occurrence]);
  }
  return byFile;
}

/** Runs one engine over its tree, with its controls. Whatever goes wrong with the program is a gap. */
export async function runEngine(
  program: Program,
  tree: Tree,
  content: Content,
  { rules: registry, nonce }: { rules: readonly Rule[]; nonce: string },
): Promise<EngineRun> {
  const { name: engine } = program.identity;
  const idOf = (rule: number): string => registry[rule]?.id ?? '';
  const { rules, untranslated } = translate(registry, program.adapter.takesUnicodeKeywords);
  const warnings = untranslated.map(
    (rule) => `rule ${idOf(rule)} cannot be translated for ${engine}; the built-in matcher ran it`,
  );
  const run: EngineRun = { reported: [], secrets: [], controls: noControls(), gaps: [], warnings };
  const plan = plantControls(tree, nonce, rules, idOf);
  const pieces = content.flatMap(({ pieces }) => pieces);

  let output: Output;
  try {
    const seconds = program.seconds ?? deadlineFor([...pieces, ...plan.pieces]);
    output = await outputOf(program, tree, [...plan.rules, ...rules], seconds);
  } catch (error) {
    run.gaps.push(gapOfError(error));
    tally(run.controls, plan.planted.length + 2 * pieces.length, 0, () => `no control came back from ${engine}`);
    return run;
  }
  const byFile = groupByFile(output.occurrences);
  checkControls(run.controls, engine, plan, content, { ...output, byFile });

  const targets = new Map(rules.map(({ id, finds }) => [id, finds]));
  for (const piece of pieces) {
    const done = new Set<string>();
    let bytes: Buffer | undefined;
    for (const occurrence of byFile.get(piece.file) ?? []) {
      const { rule, match, values } = occurrence;
      const finds = isCustom(rule) ? targets.get(rule) : 'secret';
      if (finds === undefined || done.has(`${rule} ${match}`)) continue;
      done.add(`${rule} ${match}`);
      bytes ??= readFileSync(join(tree.folder, piece.file));
      for (const { text, ...located } of locate(occurrence, finds === 'secret', piece, bytes)) {
        if (finds !== 'secret') run.reported.push({ ...located, finds, engine, value: match });
        else {
          const detector = /^[\w.-]{1,80}$/.test(rule) ? rule : 'unnamed';
          run.reported.push({ ...located, finds, engine, value: values[0] ?? '', detector });
          if (values[0]) run.secrets.push(text, match, ...values);
        }
      }
    }
  }
  return run;
}
