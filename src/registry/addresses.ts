// The names that a website or an e-mail address gives.
import MAIL_PROVIDERS from 'email-providers/common.json' with { type: 'json' };
import { parse } from 'tldts';

/** Sites on which many organisations have a page, so that the host alone names no client. */
const SHARED_SITES =
  /^(?:linkedin|facebook|instagram|twitter|x|youtube|tiktok|github|gitlab|medium|google|wikipedia|crunchbase|xing|linktr|bit)\.[a-z.]+$/;
/** The package has each provider's main domains, and these also have one in most countries. */
const PROVIDER_FAMILIES =
  /^(?:gmail|googlemail|hotmail|outlook|live|yahoo|ymail|gmx|proton(?:mail)?|fastmail|mail|email|posteo|tutanota|hey|pm)\./;

const isMailProvider = (domain: string): boolean => MAIL_PROVIDERS.includes(domain) || PROVIDER_FAMILIES.test(domain);

/** The domain that an organisation has registered, or its own part of a host that many share: orvo.github.io. */
function domainOf(address: string): string | undefined {
  const { domain } = parse(address, { allowPrivateDomains: true });
  return domain && /\.\p{L}[\p{L}\d-]+$/u.test(domain) ? domain : undefined;
}

/** What to seek for an address: an e-mail address and its domain, or a website's domain. Nothing for other text. */
function namesOfAddress(typed: string): string[] {
  const address = typed.toLowerCase().replace(/^mailto:|^@|[./]+$/g, '');
  if (/^[^\s/@]+@[^\s/@]+$/.test(address)) {
    const domain = domainOf(address);
    return domain && !isMailProvider(domain) ? [address, domain] : [address];
  }
  const domain = domainOf(address);
  if (!domain) return [];
  if (!SHARED_SITES.test(domain)) return isMailProvider(domain) && typed.startsWith('@') ? [] : [domain];
  const page = address.slice(address.indexOf(domain)).replace(/[?#].*/, '');
  return [page];
}

export function addressesIn(cell: string): string[] {
  return (cell.match(/[^\s,;|<>()[\]"]+\.[^\s,;|<>()[\]"]+/g) ?? []).flatMap(namesOfAddress);
}

/** Adds the domain of each e-mail address and website among a list's names. A link to one page names only that page. */
export function withDomains(names: readonly string[]): string[] {
  const isAddress = (name: string): boolean => /^(?:\S+@[^\s/]+|(?:https?:\/\/|www\.)[^\s/]+\/?)$/i.test(name);
  return [
    ...new Set(names.flatMap((name) => (isAddress(name) && namesOfAddress(name)[0] ? namesOfAddress(name) : name))),
  ];
}
