/** Added to the stylesheet that every report has. */
export const INSPECT_STYLE = `
header.inspected { --tone: var(--ink); --wash: var(--card); border: 1px solid var(--line); }
header a { margin-right: .9rem; white-space: nowrap; }
article.card { --tone: var(--unsure); --wash: var(--unsure-wash); }
.items > div > blockquote { margin-bottom: 0; max-height: 12rem; overflow-y: auto; }
.names { list-style: none; }
ul.card.names { padding: .4rem 1rem; }
ul.card.names > li { display: grid; grid-template-columns: minmax(12rem, 2fr) 3fr; gap: 0 1rem; padding: .35rem 0; }
ul.card.names > li + li { border-top: 1px solid var(--line); }
ul.card.names > li[hidden] { display: none; }
.names label { cursor: pointer; }
.names input { margin: 0 .5rem 0 0; }
.names .tag { --tone: var(--good); --wash: var(--good-wash); font-size: .8rem; white-space: nowrap; }
.where { color: var(--soft); font-size: .9rem; }
.where details > div { padding-left: 1rem; }
h3.list { margin-top: 1.25rem; }
.bar { position: sticky; top: 0; z-index: 1; display: flex; flex-wrap: wrap; gap: .5rem 1rem; align-items: center;
  padding: .6rem 0; background: var(--page); }
.bar input, .bar button { font: inherit; padding: .35rem .8rem; border: 1px solid var(--soft); border-radius: .4rem;
  background: var(--card); color: var(--ink); }
.bar input { flex: 1 1 10rem; }
.bar button:enabled { background: var(--ink); color: var(--page); cursor: pointer; }
.bar button:disabled { color: var(--soft); }
.sheet { display: grid; grid-template-columns: repeat(auto-fill, minmax(13rem, 1fr)); gap: 0 .75rem; }
.sheet figure { margin: .75rem 0 0; }
.sheet img { width: 100%; height: 10rem; object-fit: scale-down; margin: 0; padding: .4rem; border: 0; background: none; }
.sheet figcaption { padding: .4rem .7rem; font-size: .85rem; color: var(--soft); }
@media (max-width: 40rem) { ul.card.names > li { display: block; } }
@media print { .bar { display: none; } }
`;

/** Filters the names, and saves the ticked ones as a registry. A JSON string is also a YAML string. */
export const SCRIPT = `
const button = document.getElementById('download');
const ticked = () => [...document.querySelectorAll('.names input:checked')].map((box) => box.value);
function showCount() {
  const { length } = ticked();
  button.disabled = length === 0;
  button.textContent = 'Download a registry' + (length === 0 ? '' : ' of ' + length + (length === 1 ? ' name' : ' names'));
}
document.addEventListener('change', showCount);
addEventListener('pageshow', showCount);
document.getElementById('filter').addEventListener('input', ({ target }) => {
  const sought = target.value.trim().toLowerCase();
  for (const row of document.querySelectorAll('.names > li')) row.hidden = !row.textContent.toLowerCase().includes(sought);
});
button.addEventListener('click', () => {
  const lines = ['# Keep this file private. Use it with: leak-sweep PATH --rules withheld-names.yaml', 'rules:'];
  for (const name of ticked()) lines.push('  - name: ' + JSON.stringify(name));
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([lines.join('\\n') + '\\n'], { type: 'application/yaml' }));
  link.download = 'withheld-names.yaml';
  link.click();
});
`;
