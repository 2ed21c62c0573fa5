import type { Candidate } from '../candidate/candidate.ts';
import type { Task, TaskResult } from '../workers/tasks.ts';
import { joinPlaces } from './raw-finding.ts';

/** Puts the commit before the location of whatever a task found in history. */
export function labelCommits(task: Task, result: TaskResult, { history }: Candidate): void {
  const past = task.kind === 'file' ? task.entry.past : undefined;
  for (const lead of result.leads) {
    const place = task.kind === 'paths' ? history?.paths.get(lead.path) : past;
    if (place === undefined) continue;
    const [location, part] = [lead.location, lead.part].map((inner) => joinPlaces([{ label: place }], inner));
    // The line is not one of the file as it now stands.
    Object.assign(lead, { location, part, line: undefined, isPast: true });
  }
  if (past === undefined) return;
  for (const unread of result.unread) unread.location = joinPlaces([{ label: past }], unread.location);
  if (result.failure) result.failure.location = past;
}
