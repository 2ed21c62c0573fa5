#!/usr/bin/env node
import { statSync } from 'node:fs';
import { Command, Option } from 'commander';
import { loadConfig } from '../config/load.ts';
import { refuseOutputInside, writeAtomically } from '../io/write.ts';
import { Refusal } from '../refusal.ts';
import { printable } from '../report/words.ts';
import type { SiteOptions } from '../site/options.ts';
import { groupHelp } from './help.ts';
import { repeated } from './options.ts';
import { addReportOptions, deliver, type ReportFlags, runProgram } from './program.ts';
import { tuneV8 } from './tune-v8.ts';

interface Flags extends ReportFlags, Pick<SiteOptions, 'claims' | 'source' | 'siteUrl' | 'exclude' | 'update'> {
  pack?: string[];
}

const tool = 'site-honesty';
tuneV8();
const program = new Command();

const HELP_GROUPS = {
  'Start here:': ['--no-claims', '--claims', '--source'],
  'What to read:': ['--site-url', '--exclude', '--pack'],
  'The report:': ['--format', '--output', '--quiet'],
  'Dealing with findings:': ['--update', '--suggest-waivers'],
};

const HELP = `
Exit codes:
  0  clean        every page was read, and nothing was found
  1  findings     the docs say something wrong
  2  unavailable  nothing was found, but the check could not do all its work

Examples:
  site-honesty . --no-claims
  site-honesty suggest . --output claims.yaml
  site-honesty public --site-url /docs/

SITE is a built site, a working copy, or single pages. A claim pairs a sentence
of the docs with a condition on the source.`;

function addSiteOptions(command: Command): Command {
  return command
    .argument('<site...>')
    .option('--claims <file>', 'the sentences to hold to the source (default: claims.yaml)')
    .option('--no-claims', 'with no claims file: look for stale names and versions, broken links and placeholders')
    .option('--source <dir>', 'the project that the site describes (default: the working directory)')
    .option('--site-url <url>', 'where the site is served, or its base path (default: its canonical links or sitemap)')
    .option('--exclude <glob>', 'do not read these files of the site (repeats)', repeated)
    .option('--pack <file>', 'add your own phrases and patterns (repeats)', repeated);
}

async function optionsOf(site: string[], flags: Flags): Promise<SiteOptions> {
  const given = process.argv.filter((word) => /^--(?:no-)?claims(?:=|$)/.test(word));
  if (given.includes('--no-claims') && given.some((word) => word !== '--no-claims'))
    throw new Refusal('usage', '--claims and --no-claims contradict each other', 'Give one of them.');
  const { claims, source, siteUrl, exclude, pack: packs, suggestWaivers, update } = flags;
  return {
    site,
    claims,
    source,
    siteUrl,
    exclude,
    packs,
    suggestWaivers,
    update,
    config: await loadConfig(flags.config),
  };
}

function check(site: string[], flags: Flags): Promise<void> {
  return deliver({ tool, candidate: site, flags }, async () => {
    const { checkSite } = await import('../site/check.ts');
    return checkSite(await optionsOf(site, flags));
  });
}

function prove(site: string[], flags: Flags): Promise<void> {
  return deliver({ tool, candidate: site, flags }, async () => {
    const { listFaults, proveClaims } = await import('../site/prove/prove-claims.ts');
    const report = await proveClaims(await optionsOf(site, flags));
    if (flags.format === 'text' && !flags.quiet)
      process.stdout.write(`${listFaults(report).map(printable).join('\n')}\n\n`);
    return report;
  });
}

async function suggest(site: string[], flags: Flags): Promise<void> {
  const { renderDraft, suggestClaims } = await import('../site/suggest/index.ts');
  if (flags.output && statSync(flags.output, { throwIfNoEntry: false })?.isFile())
    throw new Refusal(
      'output-exists',
      'the draft would replace a file',
      'Choose a new path, and copy over what you keep.',
    );
  const options = await optionsOf(site, flags);
  const { siteOf } = await import('../site/options.ts');
  // A claims file belongs in a working copy, but in a built site it would be published.
  if (flags.output && !(await siteOf(options)).isWorkingCopy) refuseOutputInside(flags.output, site, 'the draft');
  const draft = await suggestClaims(options);
  const text = flags.format === 'json' ? `${JSON.stringify(draft, null, 2)}\n` : renderDraft(draft);
  process.exitCode = 0;
  if (flags.output) writeAtomically(flags.output, text, 'the draft');
  else process.stdout.write(text);
}

void runProgram(tool, program, () => {
  addReportOptions(addSiteOptions(program))
    .option('--update', 'rewrite the code blocks in Markdown that an output predicate finds out of date')
    .description('Holds what your docs say to what the source shows.')
    .usage('SITE... [options]\n       site-honesty COMMAND SITE... [options]')
    .addHelpText('after', HELP)
    .action(check);
  addReportOptions(addSiteOptions(program.command('prove')))
    .description('plant faults in a copy of the source, and see that the claims catch them')
    .action(prove);
  addSiteOptions(program.command('suggest'))
    .description('draft a claims file')
    .option('--config <file>', 'standing options (default: leak-sweep.yaml, if it is here)')
    .addOption(new Option('--format <format>', 'the form of the draft').choices(['text', 'json']).default('text'))
    .option('--output <file>', 'write the draft to a new file')
    .action(suggest);
  groupHelp(program, HELP_GROUPS);
});
