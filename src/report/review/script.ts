/** Filters the rows, takes decisions and saves them. Users' text only ever goes into `textContent` and `value`. */
export const REVIEW_SCRIPT = String.raw`
const UNFOLDED = 5;
const byId = (id) => document.getElementById(id);
const count = (amount, noun) => amount.toLocaleString('en') + ' ' + noun + (amount === 1 ? '' : 's');
const plain = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase().replace(/[^\p{L}\p{N}]+/gu, ' ');
const form = byId('form');
const fields = form.elements;
const decisions = [];
const isSaved = { allow: true, waivers: true };
let current;

function element(tag, text, onClick) {
  const made = document.createElement(tag);
  made.textContent = text;
  if (onClick) made.addEventListener('click', onClick);
  return made;
}

const groups = [...document.querySelectorAll('.group')].map((node) => {
  const title = node.querySelector('h3').textContent;
  const group = { node, title, isUnfolded: false };
  group.rows = [...node.querySelectorAll('.row')].map((item) => {
    const mark = item.querySelector('mark');
    const [before, matched, after] = [mark?.previousSibling, mark, mark?.nextSibling].map((part) => part?.textContent ?? '');
    const row = { ...JSON.parse(decodeURIComponent(item.dataset.facts)), node: item, before, matched, after };
    row.note = element('p', '');
    row.note.className = 'verdict';
    item.firstElementChild.append(row.note);
    if (row.waiver || row.isAllowable) item.append(element('button', 'Accept…', () => ask(row, 'waiver')));
    return row;
  });
  const [first] = group.rows;
  if (first.name) node.querySelector('.head').append(element('button', 'Accept this name…', () => ask(first, 'name')));
  group.more = element('div', '');
  group.more.append(element('button', '', () => {
    group.isUnfolded = !group.isUnfolded;
    render();
  }));
  node.append(group.more);
  return group;
});
const rows = groups.flatMap((group) => group.rows);

function liesWithin(phrase, { before, matched, after }) {
  const [head, match] = [' ' + plain(before), plain(matched).trim()];
  const text = head + match + plain(after) + ' ';
  const sought = plain(phrase).trim();
  const at = text.lastIndexOf(sought, head.length);
  return sought !== '' && at >= 0 && at + sought.length >= head.length + match.length;
}

function covers({ waiver, allow, under }, row) {
  if (waiver?.sha256) return row.waiver?.sha256 === waiver.sha256;
  if (waiver) return row.waiver?.context === waiver.context && row.waiver.path === waiver.path;
  if (!row.isAllowable || (under && !(row.path + '/').startsWith(under + '/'))) return false;
  if (allow.text !== undefined) return liesWithin(allow.text, row);
  return row.name === allow.name && (!allow.form || row.form === allow.form);
}

function render() {
  const [name, file] = ['name-filter', 'file-filter'].map((id) => plain(byId(id).value).trim());
  const [hiddenOnly, openOnly] = ['hidden-filter', 'open-filter'].map((id) => byId(id).checked);
  let shown = 0;
  for (const group of groups) {
    const isNamed = plain(group.title).includes(name);
    let matching = 0;
    for (const row of group.rows) {
      const isMatch = isNamed && (!file || plain(row.path).includes(file)) && (!hiddenOnly || row.hidden) && !(openOnly && row.decision);
      if (isMatch) matching++;
      row.node.hidden = !isMatch || (matching > UNFOLDED && !group.isUnfolded);
    }
    shown += matching;
    group.node.hidden = matching === 0;
    group.node.classList.toggle('accepted', group.rows.every((row) => row.decision));
    group.more.hidden = matching <= UNFOLDED;
    group.more.firstChild.textContent = group.isUnfolded ? 'Show fewer' : 'Show all ' + count(matching, 'place');
  }
  const open = rows.filter((row) => !row.decision).length;
  const filtered = shown < rows.length ? ' The filters leave ' + count(shown, 'place') + '.' : '';
  byId('status').textContent = open.toLocaleString('en') + ' of ' + count(rows.length, 'place') + ' undecided.' + filtered;
}

function applyDecisions() {
  for (const row of rows) {
    const decision = decisions.find((one) => one.rows.has(row));
    if (decision === row.decision) continue;
    row.decision = decision;
    row.node.classList.toggle('accepted', Boolean(decision));
    row.note.textContent = decision ? '✓ Accepted: ' + decision.reason : '';
  }
  byId('decision-list').replaceChildren(...decisions.map((decision) => {
    const item = element('li', '');
    const words = decision.label + ' (' + count(decision.rows.size, 'place') + '): ' + decision.reason;
    item.append(element('span', words), element('button', 'Undo', () => {
      decisions.splice(decisions.indexOf(decision), 1);
      isSaved[decision.allow ? 'allow' : 'waivers'] = false;
      applyDecisions();
      byId('decisions').focus();
    }));
    return item;
  }));
  byId('save-allow').disabled = !decisions.some(({ allow }) => allow);
  byId('save-waivers').disabled = !decisions.some(({ waiver }) => waiver);
  render();
}

function ask(row, scope) {
  current = row;
  form.reset();
  const selected = getSelection().toString().trim();
  const nearby = /(?:\p{Lu}[\p{L}\p{N}]* )*$/u.exec(row.before)[0] + row.matched + /^(?: \p{Lu}[\p{L}\p{N}]*)*/u.exec(row.after)[0];
  fields.phrase.value = liesWithin(selected, row) ? selected : nearby;
  const labels = {
    waiver: row.waiver && (row.kind === 'gap' ? 'This file, for as long as its bytes stay the same' : 'Only this finding'),
    phrase: row.isAllowable && 'A phrase that holds it',
    form: row.name && row.form && row.name + ', in this form only (' + row.form.replaceAll('-', ' ') + ')',
    name: row.name && row.name + ', however it is written',
  };
  for (const radio of fields.scope) {
    radio.parentNode.hidden = !labels[radio.value];
    radio.nextElementSibling.textContent = labels[radio.value] || '';
  }
  fields.scope.value = labels[scope] ? scope : 'phrase';
  const paths = scope === 'name' ? rows.filter(({ name }) => name === row.name).map(({ path }) => path) : [row.path];
  const withFolders = (path) => path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const places = [...new Set(paths.flatMap(withFolders))].sort();
  fields.where.replaceChildren(new Option('Everywhere', ''), ...places.map((path) => new Option('Only in ' + path, path)));
  const shown = scope === 'name' ? [] : row.node.querySelectorAll('.what > :first-child, blockquote');
  byId('subject').replaceChildren(...[...shown].map((node) => node.cloneNode(true)));
  draft();
  byId('dialog').showModal();
  fields.reason.focus();
}

// The decision that the form now describes. It also says what that would cover, and what is wrong with it.
function draft() {
  const scope = fields.scope.value;
  const { name, path, waiver, matched } = current;
  const [text, reason, under] = [fields.phrase.value.trim(), fields.reason.value.trim(), fields.where.value];
  const where = under ? ' in ' + under : '';
  const decision = { reason, expires: fields.expires.value || undefined, ...{
    waiver: { waiver, label: (current.kind === 'gap' ? 'A gap in ' : 'A finding in ') + path },
    phrase: { allow: { text }, under, label: '“' + text + '”' + where },
    form: { allow: { name, form: current.form }, under, label: name + ' as ' + current.form + where },
    name: { allow: { name }, under, label: name + where },
  }[scope] };
  decision.rows = new Set(rows.filter((row) => covers(decision, row)));
  fields.phrase.parentNode.hidden = scope !== 'phrase';
  fields.where.parentNode.hidden = scope === 'waiver';
  fields.phrase.setCustomValidity(scope === 'phrase' && !decision.rows.has(current) ? 'Use words of the excerpt that hold the marked text.' : '');
  const names = new Set([matched, ...groups.map((group) => group.rows[0].name ?? '')].map((one) => plain(one).trim()));
  const tells = scope === 'waiver' && [...names].some((one) => one && (' ' + plain(reason) + ' ').includes(' ' + one + ' '));
  fields.reason.setCustomValidity(reason === '' ? 'Give a reason.' : tells ? 'This reason may become public, so leave the name out of it.' : '');
  const hidden = [...decision.rows].filter((row) => row.hidden).length;
  byId('effect').textContent = 'This accepts ' + count(decision.rows.size, 'place') + ' on this page' + (hidden ? ', ' + hidden.toLocaleString('en') + ' of them hidden.' : '.');
  return decision;
}

function save(key, file, entries) {
  const valueOf = (value) => (Array.isArray(value) ? '[' + value.map(quoted).join(', ') + ']' : quoted(value));
  const lineOf = (entry) => Object.entries(entry).filter(([, value]) => value).map(([field, value]) => field + ': ' + valueOf(value));
  download(file, key + ':\n' + entries.map((entry) => '  - { ' + lineOf(entry).join(', ') + ' }\n').join(''));
  isSaved[key] = true;
}

const globOf = (path) => './' + path.replace(/[\\*?[\]{}()!+@|]/g, '\\$&');
byId('save-allow').addEventListener('click', () => save('allow', 'allow.yaml', decisions.flatMap(
  ({ allow, under, reason, expires }) => (allow ? { ...allow, paths: under && [globOf(under)], reason, expires } : []))));
byId('save-waivers').addEventListener('click', () => save('waivers', 'waivers.yaml', decisions.flatMap(
  ({ waiver, reason, expires }) => (waiver ? { ...waiver, reason, expires } : []))));
form.addEventListener('input', draft);
form.addEventListener('submit', (event) => {
  event.preventDefault();
  const decision = draft();
  decisions.push(decision);
  isSaved[decision.allow ? 'allow' : 'waivers'] = false;
  byId('dialog').close();
  applyDecisions();
});
byId('cancel').addEventListener('click', () => byId('dialog').close());
byId('toolbar').addEventListener('input', render);
addEventListener('beforeunload', (event) => {
  if (decisions.length > 0 && !(isSaved.allow && isSaved.waivers)) event.preventDefault();
});
byId('toolbar').hidden = byId('decisions').hidden = false;
applyDecisions();
`;
