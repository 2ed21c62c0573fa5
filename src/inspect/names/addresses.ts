import { factsOf, isWordOfItsOwn } from '../../words/words.ts';
import { decoded, type NameKind, type OnName } from './mention.ts';

/** Endings that make a host of a bare word. Those that also end file names or attributes (py, md, sh, info) do not. */
const ENDINGS = 'com|org|net|edu|gov|io|eu|uk|de|fr|nl|be|ch|at|no|se|dk|fi|es|pt|ie|ca|au|nz|jp|cn|br|za';
/** Endings that are also common in code, as in `config.dev`. They make a host only after a word that no dictionary has. */
const WORD_ENDINGS = 'ai|app|biz|cloud|co|dev|it|ru|tech|us';
const INTERNAL_ENDINGS = 'internal|intranet|intra|corp|lan|local|localdomain';

/** Something that every address has. The rest of the address is read from there. */
const SIGN = new RegExp(
  String.raw`@|:\/\/|www\.|\.(?:${ENDINGS}|${WORD_ENDINGS}|${INTERNAL_ENDINGS})(?![\w(-]|\.\w)|[\\/](?:Users|home|Documents and Settings)[\\/]|\\\\(?=[A-Za-z])|\b1(?:0|72|92)\.\d+\.\d+\.`,
  'g',
);

const HOST = /[A-Za-z\d][A-Za-z\d-]{0,62}(?:\.[A-Za-z\d][A-Za-z\d-]{0,62}){0,8}/y;
const CREDENTIALS = /(?:[^\s/@"'<>]{1,100}@)?/y;
const LOGIN =
  /\\?(?:[\w.\x80-\xff-]{1,40}(?: [\w.\x80-\xff-]{1,40}){1,2}(?=\\)|[A-Za-z\x80-\xff][\w.\x80-\xff-]{1,40})(?=[\\/\s"'<]|$)/y;
const SHARE = /\\{1,2}[A-Za-z][\w$ -]{2}/y;
const OCTET = String.raw`(?:25[0-5]|2[0-4]\d|1?\d?\d)`;
const PRIVATE_ADDRESS = new RegExp(
  String.raw`^(?:10\.${OCTET}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.${OCTET}\.(?!0)${OCTET}$`,
);
const AFTER_WORD = new RegExp(String.raw`([^.]*)\.(?:${WORD_ENDINGS})$`);
const IS_INTERNAL = new RegExp(String.raw`\.(?:${INTERNAL_ENDINGS})$`);

/** Hosts that stand in examples or in the namespaces and notices of formats, and so tell of nobody. */
const STOCK_HOST =
  /(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost|w3\.org|openxmlformats\.org|purl\.org|schema\.org|oasis-open\.org|idpf\.org|iptc\.org|daisy\.org|xfa\.org|sitemaps\.org|ogp\.me|uri\.etsi\.org|vocabulary\.itunes\.apple\.com|ns\.\w+\.\w+|schemas\.\w+\.\w+|docker\.internal)$/;
const STOCK_LOGIN =
  /^(?:user|username|name|me|you|runner|node|shared|public|default|admin|administrator|example|appdata)$|\.html?$/i;

function matchAt(pattern: RegExp, text: string, at: number): string {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0] ?? '';
}

/** Where the run of such characters that ends at `end` starts. */
function startOf(character: RegExp, text: string, end: number): number {
  let start = end;
  while (start > 0 && end - start < 100 && character.test(text[start - 1] as string)) start--;
  while (start < end && /[.'-]/.test(text[start] as string)) start++;
  return start;
}

export const isInternalHost = (host: string): boolean => IS_INTERNAL.test(host) || PRIVATE_ADDRESS.test(host);

function kindOfHost(host: string): NameKind | undefined {
  if (STOCK_HOST.test(host)) return undefined;
  if (isInternalHost(host)) return 'internal-host';
  return /\.[a-z]{2,}$/.test(host) ? 'domain' : undefined;
}

/** Without a kind, the range is only skipped. */
type Address = [kind: NameKind | undefined, from: number, to: number];

function hostAt(text: string, from: number): Address {
  const host = matchAt(HOST, text, from);
  return [kindOfHost(host.toLowerCase()), from, from + host.length];
}

const NO_ADDRESS: Address = [undefined, 0, 0];

/** A host with no scheme. Code has many dotted names, such as `threading.local`, so these need more signs. */
function bareHost(text: string, dot: number): Address {
  const address = hostAt(text, startOf(/[A-Za-z\d.-]/, text, dot));
  const [kind, from, to] = address;
  const host = text.slice(from, to);
  const word = AFTER_WORD.exec(host)?.[1];
  const isCode =
    /[\w$]/.test(text[from - 1] ?? '') ||
    /^(?:self|this|java|javax)\.|^.{1,2}\.\w\w$|[a-z][A-Z].*\.\w\w$/.test(host) ||
    (word !== undefined && (word.length < 4 || word.split('-').every(isWordOfItsOwn)));
  const looksInternal = /[\d-]|\..*\./.test(host) && text[from - 1] !== '.';
  return isCode || to <= dot || (kind === 'internal-host' && !looksInternal) ? NO_ADDRESS : address;
}

function emailAt(text: string, at: number): Address {
  const from = startOf(/[\w.+'-]/, text, at);
  const [kind, , to] = hostAt(text, at + 1);
  const isNobodys = /^(?:no-?reply|git)$/.test(text.slice(from, at));
  return from < at ? [isNobodys ? undefined : kind && 'email', from, to] : NO_ADDRESS;
}

/** A host's name of one word, unless it is a placeholder or the digits of an escape such as `\\x00`. */
function isMachineName(name: string): boolean {
  const isPlaceholder = /^(?:www|localhost|(?:my|your|some)?(?:host|server)(?:name)?\d?)$/i.test(name);
  return /^(?![xu][\da-f]{2})[a-z][a-z\d.-]{3,}$/i.test(name) && !isPlaceholder && !factsOf(name).isVeryCommon;
}

/** The host of a URL, whose `://` stands at `at`. */
function urlAt(text: string, at: number): Address {
  const [kind, from, to] = hostAt(text, at + 3 + matchAt(CREDENTIALS, text, at + 3).length);
  const before = text.slice(Math.max(0, at - 40), at);
  if (/xmlns[\w:-]*=["']\w+$/.test(before)) return [undefined, from, to];
  const host = text.slice(from, to);
  const isMachine = !host.includes('.') && /https?$/.test(before) && /[/:]/.test(text[to] ?? '') && isMachineName(host);
  return [isMachine ? 'internal-host' : kind, from, to];
}

/** The server of a Windows network path: `\\server\share`. */
function shareAt(text: string, at: number): Address {
  const [, from, to] = hostAt(text, at + 2);
  const isShare = !/[\w:.]/.test(text[at - 1] ?? '') && matchAt(SHARE, text, to) !== '';
  return isShare && isMachineName(text.slice(from, to)) ? ['internal-host', from, to] : NO_ADDRESS;
}

/** `/home/` or the like stands from `at` to `end`. */
function homeFolderAt(text: string, at: number, end: number): Address {
  const login = matchAt(LOGIN, text, end).replace(/\.+$/, '');
  const before = text.slice(Math.max(0, at - 5), at);
  // After a host, /home/ is a part of a web site.
  if (!login || STOCK_LOGIN.test(login.replace('\\', '')) || /\.[a-z]{2,4}$/.test(before)) return NO_ADDRESS;
  return ['home-folder', /\b[A-Z]:$/i.test(before) ? at - 2 : at, end + login.length];
}

function addressAt(text: string, at: number, sign: string): Address {
  if (sign === '@') return emailAt(text, at);
  if (sign === '://') return urlAt(text, at);
  if (sign === '\\\\') return shareAt(text, at);
  if (sign[0] === '.') return bareHost(text, at);
  if (sign[0] === 'w' || sign[0] === '1') return /[\w.]/.test(text[at - 1] ?? '') ? NO_ADDRESS : hostAt(text, at);
  return homeFolderAt(text, at, at + sign.length);
}

/** Finds e-mail addresses, domains, internal hosts and home folders in a byte string. */
export function findAddresses(text: string, onName: OnName): void {
  SIGN.lastIndex = 0;
  for (let sign = SIGN.exec(text); sign; sign = SIGN.exec(text)) {
    const [kind, from, to] = addressAt(text, sign.index, sign[0]);
    SIGN.lastIndex = Math.max(to, sign.index + 1);
    if (!kind) continue;
    const written = decoded(text.slice(from, to));
    const name = kind === 'home-folder' ? written.replaceAll('\\\\', '\\') : written.toLowerCase();
    onName({ text: name, kind, isSure: true, isDistinctive: true }, from, to);
  }
}
