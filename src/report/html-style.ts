/** The page's only stylesheet. Colour repeats what words and signs already say. */
export const STYLE = `
:root {
  color-scheme: light dark;
  --page: #f5f5f2; --card: #fff; --ink: #1b1f24; --soft: #565e68; --line: #dcdedb; --well: #f1f2ef;
  --bad: #b3261e; --bad-wash: #fcebe9; --unsure: #835400; --unsure-wash: #fdf2d6; --good: #1a6b3a; --good-wash: #e4f4e9;
}
@media screen and (prefers-color-scheme: dark) {
  :root {
    --page: #14171a; --card: #1d2125; --ink: #e8eaed; --soft: #a6aeb8; --line: #353b42; --well: #272c32;
    --bad: #ff9a90; --bad-wash: #3a1d1b; --unsure: #f0c35c; --unsure-wash: #352b12; --good: #7fd69d; --good-wash: #16301f;
  }
}
.findings, .finding { --tone: var(--bad); --wash: var(--bad-wash); }
.unavailable, .overridden, .extracted, .gap, .control, .caution { --tone: var(--unsure); --wash: var(--unsure-wash); }
.clean { --tone: var(--good); --wash: var(--good-wash); }

* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
main { max-width: 58rem; margin: 0 auto; padding: clamp(1rem, 4vw, 2.5rem) clamp(.75rem, 4vw, 1.5rem); }
h1, h2, h3, h4, p, ul, ol, dl, dd, blockquote { margin: 0; }
h1 { font-size: clamp(1.5rem, 5vw, 2.1rem); line-height: 1.2; color: var(--tone); }
h2 { font-size: 1.3rem; margin: 2.25rem 0 .5rem; }
h3 { font-size: 1.05rem; }
h4 { font-size: .95rem; }
a { color: inherit; text-underline-offset: .2em; }
code { font: .875em ui-monospace, Menlo, Consolas, monospace; }
.option { white-space: nowrap; }
small, .soft, footer { color: var(--soft); font-weight: 400; }
ul, ol { padding-left: 1.3rem; }
li + li { margin-top: .3rem; }
footer { margin-top: 2.5rem; padding-top: 1rem; border-top: 1px solid var(--line); font-size: .85rem; }

header { display: flex; gap: 1rem; padding: clamp(1rem, 3vw, 1.6rem); border-radius: .75rem; background: var(--wash); }
header p { margin-top: .4rem; }
.sign { flex: none; width: 2.5rem; height: 2.5rem; border-radius: 50%; background: var(--tone); color: var(--wash);
  font: 700 1.4rem/2.5rem system-ui, sans-serif; text-align: center; }
.caution { margin-top: .75rem; padding: .7rem 1rem; border: 1px solid var(--tone); border-radius: .5rem; }
.caution strong { color: var(--tone); }

.card { margin-top: .75rem; background: var(--card); border: 1px solid var(--line); border-radius: .6rem; }
.card > * { padding: .75rem 1rem; }
.card > * + *, details > .file { border-top: 1px solid var(--line); }
ol.card, ul.card { padding: .5rem 1rem .5rem 2.2rem; }
ol.card > li, ul.card > li { padding: .25rem 0; border: 0; margin: 0; }
article.card { border-left: .25rem solid var(--tone); content-visibility: auto; contain-intrinsic-size: auto 14rem; }
.title { display: flex; flex-wrap: wrap; gap: .2rem .7rem; align-items: baseline; margin-bottom: .3rem; }
.tag { padding: .1rem .5rem; border-radius: .4rem; background: var(--wash); color: var(--tone); }
.fix { margin-top: .3rem; }
.file ul { list-style: none; padding: 0; }
.file h4 code { font-weight: 700; font-size: .95em; }
blockquote { margin: .3rem 0 .6rem; padding: .45rem .75rem; border-radius: .4rem; background: var(--well); overflow: hidden; }
mark { padding: 0 .15em; border-radius: .2em; background: var(--wash); color: var(--tone); font-weight: 700; box-shadow: 0 0 0 1px var(--tone); }
img { display: block; max-width: 100%; max-height: 24rem; margin: .5rem 0 .2rem; border: 1px solid var(--line); border-radius: .3rem; background: #fff; }
summary { cursor: pointer; color: var(--soft); }
.card > details { padding: 0; }
.card > details > * { padding: .75rem 1rem; }
.file summary { margin: .3rem 0; }

dl { display: flex; flex-wrap: wrap; gap: 0 .75rem; margin-bottom: .75rem; }
dl > .card { flex: 1 1 auto; min-width: 8rem; display: flex; flex-direction: column-reverse; justify-content: flex-end; padding: .7rem 1rem; }
dl > .card > * { padding: 0; border: 0; }
dd { font-size: 1.4rem; font-weight: 650; }
dt { color: var(--soft); }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .3rem 0; text-align: left; vertical-align: top; }
tr + tr { border-top: 1px solid var(--line); }
tr > :last-child { padding-left: 1rem; text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }

@media print {
  body { background: none; }
  article.card { content-visibility: visible; }
  ::details-content { content-visibility: visible; }
  img, header { break-inside: avoid; }
}
`;
