import { createHash } from 'node:crypto';
import { closeSync, createReadStream, openSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { execa } from 'execa';
import { withCleanup } from '../io/on-exit.ts';
import { locateProgram, searchPath } from '../io/programs.ts';
import { isWithin, realPath } from '../io/write.ts';
import { causeOf, Refusal } from '../refusal.ts';
import { count } from '../report/numbers.ts';
import type { Gap } from '../results/report.ts';
import { gapOfError } from '../results/verdict.ts';
import type { Adapter, Files } from './adapter.ts';
import type { EngineIdentity } from './engine.ts';
import { BETTERLEAKS, GITLEAKS } from './gitleaks.ts';
import { ENGINE_NAMES, type EngineChoice, type EngineName } from './names.ts';
import { withPrivateFolder } from './scan-tree/private-folder.ts';
import { TRUFFLEHOG } from './trufflehog.ts';

const ADAPTERS: Record<EngineName, Adapter> = { gitleaks: GITLEAKS, trufflehog: TRUFFLEHOG, betterleaks: BETTERLEAKS };

/** An external engine as it was found on this machine. */
export interface Program {
  identity: EngineIdentity;
  adapter: Adapter;
  file: string;
  seconds?: number;
}

/** The engines that were asked for: those that can run, and a gap for each that cannot. */
export interface Programs {
  found: Program[];
  gaps: Gap[];
}

const PROBE_SECONDS = 30;

export function filesIn(folder: string, { configName }: Adapter): Files {
  const at = (name: string): string => join(folder, name);
  return { config: at(configName), report: at('report.json'), stdout: at('stdout'), stderr: at('stderr') };
}

interface Launch {
  cwd: string;
  /** A private folder, for its output and whatever it writes. */
  folder: string;
  seconds: number;
}

/**
 * Runs a program with none of our environment but PATH, which a wrapper script needs. Its output can quote the registry,
 * so it goes to files, and never into a message. Gives how it ended; a missed deadline is refused.
 */
export async function execute(
  { identity: { name }, adapter, file }: Program,
  args: readonly string[],
  { cwd, folder, seconds }: Launch,
): Promise<{ exitCode?: number; ending: string }> {
  const files = filesIn(folder, adapter);
  const descriptors = [files.stdout, files.stderr].map((output) => openSync(output, 'w', 0o600));
  const child = execa(file, args, {
    cwd,
    // GOGC: they make much garbage and keep little, so collecting it less often saves time.
    env: { GOGC: '300', PATH: searchPath().join(delimiter), TMPDIR: folder, TMP: folder, TEMP: folder },
    extendEnv: false,
    // Execa takes any descriptor, though its types know only the first ten.
    stdio: ['ignore', ...(descriptors as [3, 4])],
    timeout: Math.min(Math.ceil(seconds * 1000), 2 ** 31 - 1),
    killSignal: 'SIGKILL',
    cleanup: false,
    reject: false,
  });
  for (const descriptor of descriptors) closeSync(descriptor);
  const result = await withCleanup(
    () => child.kill('SIGKILL'),
    () => child,
  );
  if (result.timedOut) {
    const remedy = `Allow it more in leak-sweep.yaml: engines: [{ name: ${name}, seconds: ${Math.ceil(seconds * 4)} }].`;
    throw new Refusal(
      'engine-timeout',
      `${name} did not finish within ${count(Math.ceil(seconds), 'seconds')}`,
      remedy,
    );
  }
  const { exitCode, signal } = result;
  return { exitCode, ending: exitCode === undefined ? (signal ?? causeOf(result)) : `exit code ${exitCode}` };
}

/** A build from source prints no version, but Go records it in the binary. */
async function inspect(file: string, { module }: Adapter): Promise<{ sha256: string; version?: string }> {
  const hash = createHash('sha256');
  const record = `\nmod\t${module}\tv`;
  let version: string | undefined;
  for await (const chunk of createReadStream(file, { highWaterMark: 4 << 20 }) as AsyncIterable<Buffer>) {
    hash.update(chunk);
    const at = version ? -1 : chunk.indexOf(record);
    if (at >= 0) version = /^\d+\.\d+\.\d+(?=\t)/.exec(chunk.toString('latin1', at + record.length, at + 200))?.[0];
  }
  return { sha256: hash.digest('hex'), version };
}

function askVersion(program: Program): Promise<string | undefined> {
  return withPrivateFolder(async (folder) => {
    const seconds = program.seconds ?? PROBE_SECONDS;
    await execute(program, program.adapter.versionArguments, { cwd: folder, folder, seconds });
    const { stdout, stderr } = filesIn(folder, program.adapter);
    return /^(?:\w+ )?(?:version )?v?(\d+\.\d+\.\d+)/m.exec(`${readFileSync(stdout)}\n${readFileSync(stderr)}`)?.[1];
  });
}

async function findProgram({ name, path, seconds }: EngineChoice, candidate: readonly string[]): Promise<Program> {
  if (!ENGINE_NAMES.includes(name))
    throw new Refusal('usage', 'there is no such engine', `Choose from: ${ENGINE_NAMES.join(', ')}.`);
  const adapter = ADAPTERS[name];
  const file = locateProgram(name, path);
  if (!file) {
    const message = `${name} is not ${path === undefined ? 'on PATH' : 'at its configured path'}`;
    throw new Refusal('engine-missing', message, `${adapter.howToGet}, version ${adapter.oldest} or later.`);
  }
  if (path !== undefined && candidate.some((part) => isWithin(realPath(file), realPath(part)))) {
    const message = `the program configured for ${name} lies in what is being checked`;
    throw new Refusal('engine-untrusted', message, 'Install it outside, since it is given the registry.');
  }
  const { sha256, version: recorded } = await inspect(file, adapter);
  const program = { identity: { name, version: 'unknown', sha256 }, adapter, file, seconds };
  // Where no version can be learned, the controls decide alone.
  const version = recorded ?? (await askVersion(program));
  if (version === undefined) return program;
  if (version.localeCompare(adapter.oldest, 'en', { numeric: true }) < 0) {
    const message = `${name} ${version} is older than ${adapter.oldest}`;
    throw new Refusal('engine-outdated', message, `${adapter.howToGet}.`);
  }
  return { ...program, identity: { name, version, sha256 } };
}

/** `candidate` gives the paths that are being checked. */
export async function findPrograms(choices: readonly EngineChoice[], candidate: readonly string[]): Promise<Programs> {
  const programs: Programs = { found: [], gaps: [] };
  for (const result of await Promise.allSettled(choices.map((choice) => findProgram(choice, candidate)))) {
    if (result.status === 'fulfilled') programs.found.push(result.value);
    else programs.gaps.push(gapOfError(result.reason));
  }
  return programs;
}
