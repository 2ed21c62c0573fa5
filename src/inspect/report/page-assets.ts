/** Added to the styles of the review page. */
export const INSPECT_STYLE = `
header.inspected { --tone: var(--ink); --wash: var(--card); border: 1px solid var(--line); }
header a { margin-right: .9rem; white-space: nowrap; }
article.card, .names { --tone: var(--unsure); --wash: var(--unsure-wash); }
.items blockquote { margin-bottom: 0; max-height: 12rem; overflow-y: auto; }
.items .fix { font-size: .9rem; color: var(--soft); }
#toolbar > label { flex: 1 1 16rem; display: flex; gap: .6rem; align-items: center; white-space: nowrap; }
#toolbar #filter { flex: 1; }
.list > h3 { display: flex; gap: .5rem; align-items: baseline; margin-top: 1.25rem; }
.list > h3 button { margin-left: auto; font-weight: 400; }
ul.card.names { list-style: none; padding: .4rem 1rem; }
ul.card.names > li { display: grid; grid-template-columns: minmax(12rem, 2fr) 3fr; gap: 0 1rem; padding: .4rem 0;
  content-visibility: auto; contain-intrinsic-size: auto 4rem; }
ul.card.names > li + li { border-top: 1px solid var(--line); }
.names label { cursor: pointer; }
.names input { margin: 0 .5rem 0 .25rem; }
.names .tag { --tone: var(--good); --wash: var(--good-wash); font-size: .8rem; white-space: nowrap; }
.names blockquote { margin: .1rem 0 .3rem; padding: .2rem .5rem; color: var(--ink); }
.where { color: var(--soft); font-size: .9rem; }
.sheet { display: grid; grid-template-columns: repeat(auto-fill, minmax(16rem, 1fr)); gap: 0 .75rem; }
.sheet figure { margin: .75rem 0 0; }
.sheet img { width: 100%; height: 12rem; object-fit: scale-down; margin: 0; padding: .4rem; border: 0; background: none; }
.sheet figcaption { padding: .4rem .7rem; font-size: .85rem; color: var(--soft); }
@media (max-width: 40rem) { ul.card.names > li { display: block; } }
`;

/** Filters the names, and saves the ticked ones as a registry. `download` and `quoted` come with every page. */
export const INSPECT_SCRIPT = String.raw`
const FILE = 'withheld-names.yaml';
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const plain = (text) => text.normalize('NFKD').replace(/\p{M}/gu, '').toLowerCase();
const button = document.getElementById('download');
const ticked = () => all('.names input:checked').map((box) => box.value);
const shownBoxes = (list) => all('li:not([hidden]) input', list);

function render() {
  const { length } = ticked();
  button.disabled = length === 0;
  button.textContent = 'Download a registry' + (length === 0 ? '' : ' of ' + length + (length === 1 ? ' name' : ' names'));
  for (const list of all('.list')) {
    const boxes = shownBoxes(list);
    list.hidden = boxes.length === 0;
    list.querySelector('button').textContent = boxes.every((box) => box.checked) ? 'Untick all' : 'Tick all';
  }
}

document.getElementById('filter').addEventListener('input', ({ target }) => {
  const sought = plain(target.value.trim());
  for (const row of all('.names > li')) row.hidden = !all('label, .where bdi', row).some((part) => plain(part.textContent).includes(sought));
  render();
});
for (const list of all('.list')) {
  list.querySelector('button').addEventListener('click', () => {
    const boxes = shownBoxes(list);
    const tick = !boxes.every((box) => box.checked);
    for (const box of boxes) box.checked = tick;
    render();
  });
}
button.addEventListener('click', () => {
  const rules = ticked().map((name) => '  - name: ' + quoted(name) + '\n');
  download(FILE, '# Keep this file private. Use it with: leak-sweep PATH --rules ' + FILE + '\nrules:\n' + rules.join(''));
});
document.addEventListener('change', render);
addEventListener('pageshow', render);
`;
