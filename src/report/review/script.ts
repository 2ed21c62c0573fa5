import { liesWithin, plainPhrase, plainSpan, plainText } from '../../results/phrases.ts';

/** Filters the rows, takes decisions and saves them. Users' text only ever goes into `textContent` and `value`. */
export const REVIEW_SCRIPT = String.raw`
${[plainText, plainPhrase, plainSpan, liesWithin].join('\n')}
const UNFOLDED = 5;
const byId = (id) => document.getElementById(id);
const count = (amount, noun) => amount.toLocaleString('en') + ' ' + noun + (amount === 1 ? '' : 's');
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

const facts = JSON.parse(byId('rows').textContent);
const entries = document.querySelectorAll('nav li');
const groups = [...document.querySelectorAll('.group')].map((node, groupIndex) => {
  const entry = entries[groupIndex];
  const title = plainPhrase(node.querySelector('h3').textContent);
  const group = { node, entry, title, total: entry.querySelector('span').textContent, isUnfolded: false };
  group.rows = [...node.querySelectorAll('.row')].map((item, rowIndex) => {
    const mark = item.querySelector('mark');
    const [before, matched, after] = [mark?.previousSibling, mark, mark?.nextSibling].map((part) => part?.textContent ?? '');
    const row = { ...facts[groupIndex][rowIndex], node: item, group, before, matched, after };
    row.plainPath = plainPhrase(row.path);
    row.note = element('p', '');
    row.note.className = 'verdict';
    item.firstElementChild.append(row.note);
    if (row.waiver || row.isAllowable) item.append(element('button', 'Accept…', () => ask(row, 'waiver')));
    return row;
  });
  const [first] = group.rows;
  // Where only "CVS" was found, accepting that form keeps "CVS Health" itself withheld.
  const isOneDerivedForm = !['full', 'without-legal-form'].includes(first.form) && group.rows.every(({ form }) => form === first.form);
  const askOfName = () => ask(first, isOneDerivedForm ? 'form' : 'name');
  if (first.name) node.querySelector('.head').append(element('button', 'Accept this name…', askOfName));
  group.more = element('div', '');
  group.more.append(element('button', '', () => {
    group.isUnfolded = !group.isUnfolded;
    render();
  }));
  node.append(group.more);
  return group;
});
const rows = groups.flatMap((group) => group.rows);

const holds = (phrase, row) => liesWithin(phrase, (row.span ??= plainSpan(row)));

function covers({ waiver, allow, under, phrase }, row) {
  if (waiver?.sha256) return row.waiver?.sha256 === waiver.sha256;
  if (waiver) return row.waiver?.context === waiver.context && row.waiver.path === waiver.path;
  if (!row.isAllowable || (under && !(row.path + '/').startsWith(under + '/'))) return false;
  if (allow.text !== undefined) return holds(phrase, row);
  return row.name === allow.name && (!allow.form || row.form === allow.form);
}

function render() {
  const [name, file] = ['name-filter', 'file-filter'].map((id) => plainPhrase(byId(id).value));
  const [hiddenOnly, openOnly] = ['hidden-filter', 'open-filter'].map((id) => byId(id).checked);
  let shown = 0;
  for (const group of groups) {
    const isNamed = group.title.includes(name);
    const isSettled = group.rows.every((row) => row.decision?.allow?.name);
    const inView = isSettled ? 0 : UNFOLDED;
    let matching = 0;
    for (const row of group.rows) {
      const isMatch = isNamed && row.plainPath.includes(file) && (!hiddenOnly || row.hidden) && !(openOnly && row.decision);
      if (isMatch) matching++;
      row.node.hidden = !isMatch || (matching > inView && !group.isUnfolded);
    }
    shown += matching;
    const open = group.rows.filter((row) => !row.decision).length;
    for (const node of [group.node, group.entry]) {
      node.hidden = matching === 0;
      node.classList.toggle('accepted', open === 0);
    }
    const partly = open < group.rows.length ? open.toLocaleString('en') + ' of ' : '';
    group.entry.querySelector('span').textContent = open === 0 ? '✓' : partly + group.total;
    group.more.hidden = matching <= inView;
    group.more.firstChild.textContent = group.isUnfolded ? 'Show fewer' : (isSettled ? '✓ Accepted. Show ' : 'Show all ') + count(matching, 'place');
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
  byId('to-decisions').textContent = decisions.length > 0 ? 'Download ' + count(decisions.length, 'decision') : 'Your decisions';
  byId('save-allow').disabled = !decisions.some(({ allow }) => allow);
  byId('save-waivers').disabled = !decisions.some(({ waiver }) => waiver);
  render();
}

function ask(row, scope) {
  current = row;
  const isOfRow = scope === 'waiver';
  form.reset();
  const selected = getSelection().toString().trim();
  const nearby = /(?:\p{Lu}[\p{L}\p{N}]* )*$/u.exec(row.before)[0] + row.matched + /^(?: \p{Lu}[\p{L}\p{N}]*)*/u.exec(row.after)[0];
  fields.phrase.value = holds(plainPhrase(selected), row) ? selected : nearby;
  const labels = {
    waiver: isOfRow && row.waiver && (row.kind === 'gap' ? 'This file, for as long as its bytes stay the same' : 'Only this finding'),
    phrase: isOfRow && row.isAllowable && 'A phrase that holds it',
    form: row.name && row.form && row.name + ', only in forms like “' + row.matched + '” (' + row.form.replaceAll('-', ' ') + ')',
    name: row.name && row.name + ', however it is written',
  };
  for (const radio of fields.scope) {
    radio.parentNode.hidden = !labels[radio.value];
    radio.nextElementSibling.textContent = labels[radio.value] || '';
  }
  fields.scope.value = labels[scope] ? scope : 'phrase';
  const paths = isOfRow ? [row.path] : row.group.rows.map(({ path }) => path);
  const withFolders = (path) => path.split('/').map((_, index, parts) => parts.slice(0, index + 1).join('/'));
  const places = [...new Set(paths.flatMap(withFolders))].sort();
  fields.where.replaceChildren(new Option('Everywhere', ''), ...places.map((path) => new Option('Only in ' + path, path)));
  const shown = isOfRow ? row.node.querySelectorAll('.what > :first-child, blockquote') : row.group.node.querySelectorAll('.spellings');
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
    phrase: { allow: { text }, phrase: plainPhrase(text), under, label: '“' + text + '”' + where },
    form: { allow: { name, form: current.form }, under, label: name + ' in forms like “' + matched + '”' + where },
    name: { allow: { name }, under, label: name + where },
  }[scope] };
  decision.rows = new Set(rows.filter((row) => covers(decision, row)));
  fields.phrase.parentNode.hidden = scope !== 'phrase';
  fields.where.parentNode.hidden = scope === 'waiver';
  fields.phrase.setCustomValidity(scope === 'phrase' && !decision.rows.has(current) ? 'Use words of the excerpt that hold the marked text.' : '');
  const names = new Set([matched, ...groups.map((group) => group.rows[0].name ?? '')].map(plainPhrase));
  const tells = scope === 'waiver' && [...names].some((one) => one && (' ' + plainText(reason) + ' ').includes(' ' + one + ' '));
  fields.reason.setCustomValidity(reason === '' ? 'Give a reason.' : tells ? 'This reason may become public, so leave the name out of it.' : '');
  const hidden = [...decision.rows].filter((row) => row.hidden).length;
  byId('effect').textContent = 'This accepts ' + count(decision.rows.size, 'place') + ' on this page' + (hidden ? ', ' + hidden.toLocaleString('en') + ' of them hidden.' : '.');
  return decision;
}

function save(key, file, items) {
  const valueOf = (value) => (Array.isArray(value) ? '[' + value.map(quoted).join(', ') + ']' : quoted(value));
  const lineOf = (entry) => Object.entries(entry).filter(([, value]) => value).map(([field, value]) => field + ': ' + valueOf(value));
  download(file, key + ':\n' + items.map((entry) => '  - { ' + lineOf(entry).join(', ') + ' }\n').join(''));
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
  // The button that opened the dialog may now be hidden, and the keyboard needs a place to go on from.
  if (document.activeElement.closest('[hidden]') || document.activeElement === document.body)
    (groups.slice(groups.indexOf(current.group)).find(({ node }) => !node.hidden)?.node ?? byId('decisions')).focus();
});
byId('cancel').addEventListener('click', () => byId('dialog').close());
byId('toolbar').addEventListener('input', render);
addEventListener('beforeunload', (event) => {
  if (decisions.length > 0 && !(isSaved.allow && isSaved.waivers)) event.preventDefault();
});
byId('toolbar').hidden = byId('decisions').hidden = false;
applyDecisions();
`;
