import { decoded, type NameKind, type OnName } from './mention.ts';

/** Endings that make a host of a bare word. Those that also end file names or attributes (py, md, sh, info) do not. */
const ENDINGS = 'com|org|net|edu|gov|io|eu|uk|de|fr|nl|be|ch|at|no|se|dk|fi|es|pt|ie|ca|au|nz|jp|cn|br|za';
const INTERNAL_ENDINGS = 'internal|intranet|intra|corp|lan|local|localdomain';

/** Something that every address has. The rest of the address is read from there. */
const SIGN = new RegExp(
  String.raw`@|:\/\/|www\.|\.(?:${ENDINGS}|${INTERNAL_ENDINGS})(?![\w(-]|\.\w)|[\\/](?:Users|home|Documents and Settings)[\\/]|\\\\(?=[A-Za-z])|\b1(?:0|72|92)\.\d+\.\d+\.`,
  'g',
);

const HOST = /[A-Za-z\d][A-Za-z\d-]{0,62}(?:\.[A-Za-z\d][A-Za-z\d-]{0,62}){0,8}/y;
const CREDENTIALS = /(?:[^\s/@"'<>]{1,100}@)?/y;
const LOGIN =
  /\\?(?:[\w.\x80-\xff-]{1,40}(?: [\w.\x80-\xff-]{1,40}){1,2}(?=\\)|[A-Za-z\x80-\xff][\w.\x80-\xff-]{1,40})(?=[\\/\s"'<]|$)/y;
const SHARE = /\\{1,2}[A-Za-z][\w$ -]{2}/y;
const PRIVATE_ADDRESS = /^(?:10\.\d{1,3}|192\.168|172\.(?:1[6-9]|2\d|3[01]))\.\d{1,3}\.[1-9]\d{0,2}$/;
const IS_INTERNAL = new RegExp(String.raw`\.(?:${INTERNAL_ENDINGS})$`);

/** Hosts that stand in examples or in the namespaces and notices of formats, and so tell of nobody. */
const STOCK_HOST =
  /(?:^|\.)(?:example(?:\.\w+)?|test|invalid|localhost|w3\.org|openxmlformats\.org|purl\.org|schema\.org|oasis-open\.org|idpf\.org|iptc\.org|ns\.adobe\.com|schemas\.\w+\.\w+|docker\.internal)$/;
const STOCK_LOGIN = /^(?:user|username|name|me|you|runner|node|shared|public|default|admin|administrator)$|\.html?$/i;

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

function kindOfHost(host: string): NameKind | undefined {
  if (STOCK_HOST.test(host)) return undefined;
  if (IS_INTERNAL.test(host) || PRIVATE_ADDRESS.test(host)) return 'internal-host';
  return /\.[a-z]{2,}$/.test(host) ? 'domain' : undefined;
}

type Address = [kind: NameKind | undefined, from: number, to: number];

function hostAt(text: string, from: number): Address {
  const host = matchAt(HOST, text, from);
  return [kindOfHost(host.toLowerCase()), from, from + host.length];
}

/** A host with no scheme. Code has many dotted names, such as `threading.local`, so an internal one must look the part. */
function bareHost(text: string, sign: number): Address {
  const address = hostAt(text, startOf(/[A-Za-z\d.-]/, text, sign));
  const [kind, from, to] = address;
  const host = text.slice(from, to);
  const isCode =
    /[\w$]/.test(text[from - 1] ?? '') || /^(?:self|this|java|javax)\.|^.{1,2}\.\w\w$|[a-z][A-Z].*\.\w\w$/.test(host);
  const looksInternal = /[\d-]|\..*\./.test(host) && text[from - 1] !== '.';
  return isCode || to <= sign || (kind === 'internal-host' && !looksInternal) ? [undefined, from, to] : address;
}

function addressAt(text: string, at: number, sign: string): Address {
  const end = at + sign.length;
  if (sign === '@') {
    const from = startOf(/[\w.+'-]/, text, at);
    const [kind, , to] = hostAt(text, end);
    const isPicture = /\.(?:png|jpe?g|gif|svg|webp|js|css)$/.test(text.slice(end, to));
    return [kind && from < at && !isPicture ? 'email' : undefined, from, from < at ? to : end];
  }
  if (sign === '://') {
    const [kind, from, to] = hostAt(text, end + matchAt(CREDENTIALS, text, end).length);
    const isMachine = /^https?:\/\/(?!localhost|host|server|www)[a-z][a-z\d-]{3,}[/:]$/i.test(
      text.slice(startOf(/[a-z]/i, text, at), to + 1),
    );
    return [isMachine ? 'internal-host' : kind, from, to];
  }
  if (sign === '\\\\') {
    const [, from, to] = hostAt(text, end);
    const isShare = !/[\w:.]/.test(text[at - 1] ?? '') && to - from > 3 && matchAt(SHARE, text, to) !== '';
    return [isShare ? 'internal-host' : undefined, from, isShare ? to : at + 1];
  }
  if (sign[0] === '.') return bareHost(text, at);
  if (sign[0] === 'w' || sign[0] === '1')
    return /[\w.]/.test(text[at - 1] ?? '') ? [undefined, at, end] : hostAt(text, at);
  const login = matchAt(LOGIN, text, end);
  // After a host, /home/ is a part of a web site.
  const isFolder =
    login && !STOCK_LOGIN.test(login.replace('\\', '')) && !/\.[a-z]{2,4}$/.test(text.slice(Math.max(0, at - 5), at));
  return [
    isFolder ? 'home-folder' : undefined,
    /\b[A-Z]:$/i.test(text.slice(Math.max(0, at - 3), at)) ? at - 2 : at,
    end + login.length,
  ];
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
