// Decides whether a match stands in a domain, an e-mail address or a home folder.
import { oneOf } from '../../words/name-words.ts';
import type { Span } from '../edges.ts';

/** A host name's last labels, or a service that gives each customer a host of their own. */
const DOMAIN_ENDING =
  /^\.(?:(?:atlassian|slack|okta|zendesk|sharepoint|github|onmicrosoft|service-now|my\.salesforce|co|com|org|net|ac|gov)\.)?([a-z]{2,})(?![\w-]|\.\w|\()/i;
/** Outside an address, `block.id` and `target.app` are code, so only these endings count there. */
const SURE_ENDING = /^(?:com|org|net|gov|edu|uk|au|nz)$/i;
const ADDRESS_START = /(?:\w@|:\/\/|\bwww\.)(?:[\w-]+\.)*$/;

/** Stands for any domain in an example: user@host.com. */
const isPlaceholder = oneOf('host domain server site example test mail email company');

/** Whether the match is the label that someone registered: "block" in ap@block.com, but not in block.example.com. */
export function isDomainLabel({ before, matched, after }: Span): boolean {
  const ending = DOMAIN_ENDING.exec(after)?.[1];
  if (ending === undefined || /[^\p{L}\p{Nd}-]/u.test(matched) || /[\w-]$/.test(before)) return false;
  return !isPlaceholder(matched) && (SURE_ENDING.test(ending) || ADDRESS_START.test(before));
}

/** Whether the match is a whole domain or address, with nothing of a longer one after it. */
export function isWholeAddress({ before, matched, after }: Span, spelling: string): boolean {
  const marks = (text: string): number => text.match(/[.@]|\bdot\b/g)?.length ?? 0;
  return (
    marks(matched) >= spelling.split('.').length - 1 &&
    !/\. /.test(matched) &&
    !/[\p{L}\p{Nd}]$/u.test(before) &&
    !/^[\p{L}\p{Nd}(]/u.test(after)
  );
}

const LOGIN_START =
  /(?:\b(?:home|users|user|people|u|profiles|documents and settings|github\.com|gitlab\.com|linkedin\.com\/in)[/\\]+|[\s/]~|(?:^|[\s(])@|\b[A-Z]{2,}\\{1,2}|\b(?:user(?:_?name)?|login|author|owner|assignee|uid)["']? ?[:=]? ?["']?)$/i;

/** Whether the match is a user's name: before an @, in a home folder, as a handle, or after a word such as "user". */
export function isLogin({ before, matched, after }: Span): boolean {
  if (/[^\p{L}._-]/u.test(matched) || /[\p{L}\p{Nd}]$/u.test(before) || /^\p{L}/u.test(after)) return false;
  return /^\d{0,4}(?:\+[\w-]+)?(?:@|%40| ?[[(]at[\])] ?)\w/.test(after) || LOGIN_START.test(before.slice(-40));
}
