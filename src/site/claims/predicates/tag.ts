import * as z from 'zod/mini';
import { Refusal } from '../../../refusal.ts';
import { text } from '../../packs/schema.ts';
import { latestRelease } from '../../repository.ts';
import { listed } from '../../words.ts';
import { setValue } from '../data.ts';
import { packageVersion } from '../manifest.ts';
import { type Context, definePredicate, HOLDS, rewrite } from '../predicate.ts';
import { run } from '../run.ts';
import { sourcePath } from '../source.ts';
import { correctionsFrom, fill } from '../template.ts';

const versionIn = (tag: string): string => /(?<![\d.])\d+\.\d.*/.exec(tag)?.[0] ?? tag.replace(/^\D*/, '');

/** The tag that CI is building, or else those on the commit that is checked out. */
async function tagsBeingReleased(context: Context): Promise<string[]> {
  const { GITHUB_REF = '', GITHUB_REF_TYPE, GITHUB_REF_NAME, CI_COMMIT_TAG } = context.env;
  const ofCi =
    /^refs\/tags\/(.+)/.exec(GITHUB_REF)?.[1] || (GITHUB_REF_TYPE === 'tag' && GITHUB_REF_NAME) || CI_COMMIT_TAG;
  if (ofCi) return [ofCi];
  const { exitCode, output } = await run(['git', 'tag', '--points-at', 'HEAD'], context, { seconds: 60 });
  if (exitCode === 0) return output.split(/\s+/).filter(Boolean);
  throw new Refusal('no-tag', 'git could not list the tags of the source', 'Run it in a checkout with a commit.');
}

/** The stated version is the package's, and that of the tag being released. */
export const tag = definePredicate({
  key: 'tag',
  schema: z.strictObject({ tag: text, package: z.optional(text), untagged: z.optional(z.enum(['gap', 'skip'])) }),

  async evaluate(spec, context) {
    const stated = fill(spec.tag, context.captures, String);
    const manifest = packageVersion(context.source, spec.package);
    const version = versionIn(stated);
    const prefix = stated.slice(0, stated.length - version.length);
    if (manifest && version !== manifest.value) {
      const corrections = correctionsFrom(prefix + manifest.value, spec.tag, context.captures, 'whole');
      return { holds: false, shows: `the version in ${manifest.file} is ${manifest.value}`, corrections };
    }
    let tags = await tagsBeingReleased(context);
    // A Go module's version is its tag, so between releases the latest tag stands in for the manifest.
    if (!manifest && tags.length === 0 && spec.untagged === 'skip') {
      tags = [(await latestRelease(context.source.root)) ?? []].flat();
      if (tags.length === 0) throw new Refusal('no-tag', 'the module has no tag', 'Fetch the tags: git fetch --tags.');
    }
    if (tags.includes(stated) || (prefix === '' && tags.includes(`v${stated}`))) return HOLDS;
    if (tags.length > 0) return { holds: false, shows: `the tag being released is ${listed(tags)}, not ${stated}` };
    if (spec.untagged === 'skip')
      return { holds: true, narrowing: 'no tag is being released, so the version was compared with the package alone' };
    throw new Refusal(
      'no-tag',
      'no tag is being released',
      'Tag the commit, or set untagged: skip for builds between releases.',
    );
  },

  invent(spec, { source }) {
    const manifest = packageVersion(source, spec.package);
    if (!manifest) return [{ description: 'release another tag', edits: [], env: { GITHUB_REF: 'refs/tags/planted' } }];
    const { file, path, value } = manifest;
    return [rewrite(`set the version in ${file} to 1${value}`, sourcePath(file), setValue(file, path, `1${value}`))];
  },
});
