import * as z from 'zod/mini';
import { pattern, text } from '../../packs/schema.ts';
import { quoted } from '../../words.ts';
import { definePredicate, filledPattern, flag, HOLDS, rewrite, scalars, withCase } from '../predicate.ts';
import { sourcePath } from '../source.ts';
import { correctionsFrom, fill, textPattern } from '../template.ts';

/** A file is there, and holds these words. */
export const file = definePredicate({
  key: 'file',
  schema: z.strictObject({ file: text, contains: z.optional(scalars), pattern: z.optional(pattern), ignoreCase: flag }),

  evaluate({ file, contains = [], pattern, ...option }, { source, captures }) {
    const path = sourcePath(fill(file, captures));
    if ((source.kindOf(path) ?? 'other') === 'other') return { holds: false, shows: `there is no ${path}` };
    for (const words of contains) {
      const content = source.read(path);
      if (content.search(withCase(textPattern(words, captures), option)) >= 0) continue;
      const corrections = correctionsFrom(content, words, captures, 'part');
      return { holds: false, shows: `${path} does not contain ${quoted(fill(words, captures))}`, corrections };
    }
    if (pattern === undefined || source.search([path], filledPattern(pattern, captures, option)).length > 0)
      return HOLDS;
    return { holds: false, shows: `nothing in ${path} matches /${fill(pattern, captures)}/` };
  },

  invent({ file, contains = [], pattern, ...option }, { captures }) {
    const path = sourcePath(fill(file, captures));
    const remove = (what: string, found: RegExp) =>
      rewrite(`remove ${what} from ${path}`, path, (text) => text.replace(found, ''));
    const faults = contains.map((words) =>
      remove(quoted(fill(words, captures)), withCase(textPattern(words, captures), option)),
    );
    if (pattern !== undefined) faults.push(remove(`/${pattern}/`, filledPattern(pattern, captures, option)));
    return faults.length > 0 ? faults : [{ description: `delete ${path}`, edits: [{ path, remove: true }] }];
  },
});
