import { type Command, Help } from 'commander';

const OTHER_OPTIONS = 'Other options:';

/** The headings of `--help` in the order shown, with their options. */
const GROUPS: Record<string, string[]> = {
  'Start here:': ['--rules', '--name', '--reveal'],
  'What to look for:': ['--column', '--about', '--pack', '--engine', '--secrets-only'],
  'What to read:': ['--git', '--staged', '--history', '--exclude', '--no-ocr'],
  'The report:': ['--format', '--output', '--quiet'],
  'Dealing with findings:': ['--suggest-waivers', '--waivers', '--filter-repo'],
  'Certificates:': ['--certificate', '--key', '--public-key', '--since', '--shard', '--ledger'],
};

/** Puts a program's options under headings, and lists the other commands by name. Call it once all are defined. */
export function groupHelp(program: Command, groups = GROUPS): void {
  const headings = [...Object.keys(groups), OTHER_OPTIONS];
  program.optionsGroup(OTHER_OPTIONS).helpOption('-h, --help', 'show this help');
  for (const option of program.options)
    option.helpGroup(headings.find((heading) => groups[heading]?.includes(option.long ?? '')) ?? OTHER_OPTIONS);
  program.configureHelp({
    subcommandTerm: (command) => command.name(),
    groupItems(all, visible, headingOf) {
      const items = [...Help.prototype.groupItems(all, visible, headingOf)];
      return new Map(items.sort(([a], [b]) => headings.indexOf(a) - headings.indexOf(b)));
    },
  });
}
