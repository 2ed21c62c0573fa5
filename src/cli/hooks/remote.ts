import { git } from '../../candidate/git/run.ts';

/** The same repository has one address over HTTPS and another over SSH. */
const placeOf = (url: string): string =>
  url
    .replace(/^\w+:\/\/(?:[^/@]+@)?|^[^/@:]+@/, '')
    .replace(/^([^/:]{2,}):\/?/, '$1/')
    .replace(/(?:\.git)?\/*$/, '');

/**
 * Whether a remote's tracking refs describe where this push goes. They come from its fetch URL, so they say nothing of
 * another push URL, nor of a URL that was given in place of a remote. Without `url`, it may be any of the remote's.
 */
export async function isTracked(remote: string, url: string | undefined): Promise<boolean> {
  const listing = (await git('.', ['remote', '-v'])).toString();
  const urls = [...listing.matchAll(/^(.*)\t(.*) \((fetch|push)\)/gm)].filter(([, name]) => name === remote);
  const [fetched, pushed] = ['fetch', 'push'].map((use) =>
    urls.filter((match) => match[3] === use).map((match) => match[2] ?? ''),
  );
  const source = fetched?.[0];
  return source !== undefined && (url ? [url] : (pushed ?? [])).every((target) => placeOf(target) === placeOf(source));
}
