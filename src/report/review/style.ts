/** Added to the shared stylesheet on the review page. */
export const REVIEW_STYLE = `
[hidden] { display: none !important; }
html { scroll-padding-top: 6.5rem; }
main { max-width: 76rem; padding-top: 1.25rem; }
header { padding: 1rem 1.25rem; align-items: center; }
header p { margin-top: .1rem; }
h1 { font-size: 1.6rem; }
.review { display: grid; grid-template-columns: minmax(12rem, 1fr) minmax(0, 3.4fr); gap: 0 1.75rem; align-items: start; margin-top: .5rem; }
.review h2 { margin-top: 1.25rem; }
nav { position: sticky; top: 0; max-height: 100vh; overflow-y: auto; padding: 0 .25rem 1rem; }
.review nav h2 { margin: 1rem .5rem .5rem; font-size: 1rem; }
nav ul { list-style: none; padding: 0; }
nav li + li { margin: 0; }
nav li a { display: flex; gap: .75rem; justify-content: space-between; align-items: baseline; padding: .25rem .5rem; border-radius: .4rem; text-decoration: none; font-size: .9rem; }
nav li a:hover { background: var(--card); }
nav li span { flex: none; padding: 0 .45rem; border-radius: 1rem; background: var(--wash); color: var(--tone); font-variant-numeric: tabular-nums; }
.skip:not(:focus) { position: absolute; clip-path: inset(50%); }
.spellings { margin: .3rem 0; }
.spelling { display: inline-block; padding: 0 .45rem; border: 1px solid var(--line); border-radius: .4rem; background: var(--well); }
.head .fix { font-size: .9rem; }
::placeholder { color: var(--soft); }
button, input, select { font: inherit; color: inherit; }
button, select, input:not([type=checkbox], [type=radio]) { padding: .3rem .7rem; border: 1px solid var(--soft); border-radius: .4rem; background: var(--card); }
button { cursor: pointer; white-space: nowrap; font-size: .9rem; }
button:hover:enabled { border-color: var(--ink); }
button:disabled { opacity: .5; cursor: default; }
button.primary { background: var(--ink); color: var(--card); }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }
#toolbar { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .4rem 1.1rem; align-items: center;
  padding: .75rem 0 .6rem; font-size: .9rem; background: var(--page); border-bottom: 1px solid var(--line); }
#toolbar [type=search] { width: 10rem; }
#toolbar p { flex-basis: 100%; display: flex; flex-wrap: wrap; gap: 0 1rem; justify-content: space-between; }
#to-decisions { font-weight: 600; }
[tabindex="-1"]:focus-visible { outline: none; }
.group > ul { list-style: none; padding: 0; }
.head, .row, .save, #decision-list li { display: flex; gap: 1rem; align-items: flex-start; }
.what, #decision-list span { flex: 1; min-width: 0; }
.row { margin: 0; padding: .6rem 1rem; }
.row:not([hidden]) ~ .row { border-top: 1px solid var(--line); }
.row blockquote { margin-bottom: 0; }
.row .fix { font-size: .9rem; color: var(--soft); }
.row .tag { font-size: .85rem; white-space: nowrap; }
.accepted { --tone: var(--good); --wash: var(--good-wash); }
.row.accepted .fix, .group.accepted .fix { display: none; }
.verdict { color: var(--good); }
#decision-list { list-style: none; }
#decision-list:empty::before { content: 'None yet. Choose “Accept…” beside a name, a finding or a gap.'; color: var(--soft); }
.save button { flex: none; min-width: 13rem; }
dialog { width: min(38rem, 100%); padding: 1.25rem; border: 1px solid var(--line); border-radius: .75rem; background: var(--card); color: inherit;
  --tone: var(--bad); --wash: var(--bad-wash); }
dialog::backdrop { background: #0008; }
dialog form, fieldset, form > label { display: grid; gap: .6rem; }
fieldset, form > label { gap: .15rem; min-width: 0; margin: 0; padding: 0; border: 0; }
dialog select { min-width: 0; }
legend { padding: 0; }
#effect { font-weight: 600; }
@media (max-width: 52rem) { .review { display: block; } nav { position: static; max-height: 14rem; } }
@media (max-width: 36rem) { .head, .row, .save { flex-direction: column; gap: .4rem; } #toolbar { position: static; } }
@media print { #toolbar, nav, button { display: none; } .review { display: block; } }
`;
