/** What the HTML standard says of an element, as far as it bears on visible text. */
export interface ElementType {
  name: string;
  isBlock: boolean;
  isCell: boolean;
  isVoid: boolean;
  isCode: boolean;
  /** Not shown, or shown as withdrawn. */
  isUnseen: boolean;
  /** Its start tag ends an open paragraph. */
  endsParagraph: boolean;
  /** The open elements that its start tag ends. */
  ends: readonly string[] | undefined;
  headingLevel: number;
  /** How many are open, so that a stray end tag costs no search. */
  open: number;
}

const names = (list: string): Set<string> => new Set(list.split(/\s+/));

const ENDS_PARAGRAPH = names(`address article aside blockquote center dd details dialog div dl dt fieldset figcaption
  figure footer form h1 h2 h3 h4 h5 h6 header hgroup hr li main menu nav ol p pre section summary table td th tr ul`);
const OTHER_BLOCKS = names('body br button caption label legend option text textarea');
const VOID = names('area base br col embed frame hr img input link meta param source track wbr');
const CODE = names('code kbd listing math pre samp textarea tt var xmp');
const UNSEEN = names(
  'datalist del desc iframe metadata noembed noframes noscript rp s script strike style template title',
);
/** Elements in which a tag is no tag, until their own end tag. */
export const RAW_TEXT = names('iframe noembed noframes script style textarea title xmp');
const ENDS = new Map([
  ['a', ['a']],
  ['li', ['li']],
  ['dd', ['dd', 'dt']],
  ['dt', ['dd', 'dt']],
  ['option', ['option']],
  ['td', ['td', 'th']],
  ['th', ['td', 'th']],
  ['tr', ['td', 'th', 'tr']],
  ['tbody', ['td', 'th', 'tr', 'thead', 'tbody']],
]);

export function elementType(name: string): ElementType {
  return {
    name,
    isBlock: ENDS_PARAGRAPH.has(name) || OTHER_BLOCKS.has(name),
    isCell: name === 'td' || name === 'th',
    isVoid: VOID.has(name),
    isCode: CODE.has(name),
    isUnseen: UNSEEN.has(name),
    endsParagraph: ENDS_PARAGRAPH.has(name),
    ends: ENDS.get(name),
    headingLevel: /^h[1-6]$/.test(name) ? Number(name[1]) : 0,
    open: 0,
  };
}

export type Attributes = Partial<Record<string, string>>;

/** Whether the markup hides an element. A tab panel is one click away, so it counts as shown. Stylesheets are not read. */
export function isHidden({ hidden, style, role, class: classes = '' }: Attributes): boolean {
  const hides =
    (hidden !== undefined && hidden !== 'until-found') ||
    (style !== undefined && /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)/i.test(style));
  return hides && role !== 'tabpanel' && !/(?:^|[\s_-])tab(?:s|bed)?(?:$|[\s_-]|pane|item|content)/i.test(classes);
}

/** Formulas are typeset by scripts from source that is full of braces. */
export const FORMULA_CLASS = /(?:^| )(?:math|arithmatex|katex|mermaid)(?: |$)/;

/** The URLs of a `srcset`. A URL may hold commas, but no white space. */
export function urlsOfSrcset(srcset: string): string[] {
  return Array.from(srcset.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|(?=\s|$)[^,]*)/g), ([, url = '']) => url);
}

/** The files that CSS asks for with `url()`. A fragment alone names an element, such as a gradient, and is left out. */
export function urlsOfStyle(css: string): string[] {
  if (!css.includes('url(')) return [];
  const urls = css.matchAll(/\/\*[\s\S]*?(?:\*\/|$)|\burl\(\s*(?:"([^"]*)"|'([^']*)'|([^\s"'()]+))\s*\)/g);
  return Array.from(urls, ([, double, single, bare]) => double ?? single ?? bare ?? '').filter((url) =>
    /^[^#]/.test(url),
  );
}
