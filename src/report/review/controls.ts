import { html } from '../markup.ts';

/** The parts of the review page that only its script brings to life. Without a script they stay hidden. */
export const TOOLBAR = html`<div id="toolbar" role="search" hidden>
<label>Name <input id="name-filter" type="search"></label>
<label>File <input id="file-filter" type="search"></label>
<label><input id="hidden-filter" type="checkbox"> Hidden places only</label>
<label><input id="open-filter" type="checkbox"> Undecided only</label>
<p><span id="status" role="status"></span> <a href="#decisions">Your decisions</a></p>
</div>
`;

export const DECISIONS = html`<section id="decisions" tabindex="-1" hidden><h2>Your decisions</h2>
<p class="soft">They are kept nowhere until you download them. Send the files to whoever runs the check.</p>
<div class="card"><ul id="decision-list"></ul>
<div class="save"><button id="save-allow" type="button">Download allow.yaml</button><p>Names and phrases. It is as secret as the list of names. Use it with <code class="option">--rules allow.yaml</code>.</p></div>
<div class="save"><button id="save-waivers" type="button">Download waivers.yaml</button><p>Single findings and gaps. It may be committed. Use it with <code class="option">--waivers waivers.yaml</code>.</p></div>
</div></section>
<dialog id="dialog" aria-labelledby="dialog-title"><form id="form">
<h3 id="dialog-title">What may be published?</h3>
<div id="subject"></div>
<fieldset><legend>Accept</legend>
<label><input type="radio" name="scope" value="waiver"> <span></span></label>
<label><input type="radio" name="scope" value="phrase"> <span>This phrase, wherever it stands</span></label>
<label><input type="radio" name="scope" value="form"> <span></span></label>
<label><input type="radio" name="scope" value="name"> <span></span></label>
</fieldset>
<label>Phrase <input name="phrase" autocomplete="off"></label>
<label>Where <select name="where"></select></label>
<label>Reason <input name="reason" required autocomplete="off"></label>
<label>Last day, if it should expire <input name="expires" type="date" max="9999-12-31"></label>
<p id="effect" role="status"></p>
<p class="buttons"><button class="primary">Accept</button> <button id="cancel" type="button">Cancel</button></p>
</form></dialog>
`;

export const REVIEW_STYLE = `
[hidden] { display: none !important; }
html { scroll-padding-top: 7rem; }
button, input, select { font: inherit; color: inherit; }
button, select, input:not([type=checkbox], [type=radio]) { padding: .3rem .7rem; border: 1px solid var(--soft); border-radius: .4rem; background: var(--card); }
button { cursor: pointer; white-space: nowrap; font-size: .9rem; }
button:hover:enabled { border-color: var(--ink); }
button:disabled { opacity: .5; cursor: default; }
button.primary { background: var(--ink); color: var(--card); }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }
#toolbar { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .4rem 1.1rem; align-items: center;
  margin-top: 1.25rem; padding: .6rem 0; background: var(--page); border-bottom: 1px solid var(--line); }
#toolbar [type=search] { width: 10rem; }
#toolbar p { flex-basis: 100%; color: var(--soft); }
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
@media (max-width: 36rem) { .head, .row, .save { flex-direction: column; gap: .4rem; } #toolbar { position: static; } }
@media print { #toolbar, button { display: none; } }
`;
