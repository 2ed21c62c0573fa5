import { html } from '../markup.ts';

/** These parts of the review page need its script, which makes them visible. */
export const TOOLBAR = html`<div id="toolbar" role="search" tabindex="-1" hidden>
<input id="name-filter" type="search" aria-label="Filter by name" placeholder="Filter by name">
<input id="file-filter" type="search" aria-label="Filter by file" placeholder="Filter by file">
<label><input id="hidden-filter" type="checkbox"> Hidden places only</label>
<label><input id="open-filter" type="checkbox"> Undecided only</label>
<p><span id="status" role="status"></span> <a id="to-decisions" href="#decisions">Your decisions</a></p>
</div>
`;

export const DECISIONS = html`<section id="decisions" tabindex="-1" hidden><h2>Your decisions</h2>
<p class="soft">They are lost when you close this page, so download them. Whoever runs the check adds these files to any earlier ones.</p>
<div class="card">
<div class="save"><button id="save-allow" type="button">Download allow.yaml</button><p>Names and phrases. It is as secret as the list of names. Use it with <code class="option">--rules allow.yaml</code>.</p></div>
<div class="save"><button id="save-waivers" type="button">Download waivers.yaml</button><p>Single findings and gaps. It may be committed. Use it with <code class="option">--waivers waivers.yaml</code>.</p></div>
<ul id="decision-list"></ul></div></section>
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
