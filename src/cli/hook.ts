import { text } from 'node:stream/consumers';
import type { Command } from 'commander';
import type { Source } from '../candidate/candidate.ts';
import { scan } from '../commands/scan.ts';
import { addEngineOption, addExamineOptions, addRegistryOptions, type ScanFlags, scanOptionsOf } from './options.ts';
import { addReportOptions, deliver } from './program.ts';

const addOptions = (command: Command): Command =>
  addReportOptions(addEngineOption(addExamineOptions(addRegistryOptions(command))));

const check = (source: Source, flags: ScanFlags): Promise<void> =>
  deliver({ tool: 'leak-sweep', candidate: [], flags }, () => scan({ ...scanOptionsOf(flags), ...source }));

/** The git hooks that a scan's own options cannot express. Each takes the arguments that git gives it. */
export function defineHook(command: Command): void {
  command.description('run as a git hook');
  addOptions(command.command('commit-msg'))
    .description('check a commit message, as git will store it')
    .argument('<file>')
    .action(async (file: string, flags: ScanFlags) => {
      const { messageSource } = await import('./hooks/commit-msg.ts');
      await check(await messageSource(file, process.env), flags);
    });
  addOptions(command.command('pre-push'))
    .description('check what a push would publish')
    .argument('[remote]')
    .argument('[url]')
    .action(async (remote: string | undefined, _url: unknown, flags: ScanFlags) => {
      const { pushSource } = await import('./hooks/pre-push.ts');
      const source = await pushSource(process.stdin.isTTY ? '' : await text(process.stdin), remote, process.env);
      if (source) return check(source, flags);
      process.stdout.write('This push sends nothing to check.\n');
      process.exitCode = 0;
    });
}
