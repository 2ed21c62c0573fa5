import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSite } from '../../src/site/check.ts';
import { folder } from '../support/files.ts';
import { repository } from '../wiring/repository.ts';
import { checkFiles, told } from './support.ts';

const links = (...urls) => urls.map((url) => `[a](${url})`).join('\n\n');
const texts = ({ findings, gaps }) => [...findings.map(({ text, message }) => text ?? message), ...gaps];
const checkRepository = ({ root }, site = root) => checkSite({ site, source: root, claims: false });

test('ignored files, fixtures and templates are left out, and the report says so', async () => {
  const broken = links('gone.md');
  const repo = repository({
    '.gitignore': 'out\n.env',
    '.env': 'TOKEN=1',
    '.npmrc': 'package-lock=false',
    'README.md': '# Acme',
    'CHANGELOG.md': '- Remove a TODO: it showed [object Object]',
    'out/a.md': broken,
    'examples/a.html': '<script src="/bundle.js"></script>',
    'test/fixtures/a.md': broken,
    'web/base.html': '<a href="{{ url }}">{{ title }}</a>',
  });
  const report = await checkRepository(repo);
  expect(told(report)).toEqual([]);
  expect(report.narrowings.join('\n')).toMatch(/git ignores them: out\n.*examples\/a\.html, test, web\/base\.html/);
  expect(texts(await checkRepository(repo, [join(repo.root, 'README.md'), join(repo.root, 'out')]))).toEqual([
    'gone.md',
  ]);
});

test('a linked work tree is a working copy too', async () => {
  const root = folder();
  repository({ 'README.md': '# Acme' }).git('worktree', 'add', root);
  expect(told(await checkRepository({ root }))).toEqual([]);
});

test.each([
  [
    'MkDocs',
    { 'mkdocs.yml': 'docs_dir: pages', 'pages/b.md': '## A & é\n## A & é' },
    'pages/a.md',
    ['b.md#a-e', 'b.md#a-e_1', '../b/'],
    ['b.md#a--é'],
  ],
  [
    'VitePress',
    { 'docs/.vitepress/config.ts': '', 'docs/b.md': '## 1. a.b\n\n::: tip\nA\n:::', 'docs/public/c.png': '' },
    'docs/a.md',
    ['/b#_1-a-b', './b.html', '/c.png'],
    ['/b#1-ab', '/d'],
  ],
  [
    'Docusaurus',
    {
      'website/docusaurus.config.js': "docs: { editUrl: ({ a }) => a, path: '../docs' }",
      'docs/01-b.md': '---\nslug: /start\n---\n## A {#own}',
      'website/static/c.png': '',
      'website/blog/post.md': links('/c.png', '/blog/2020/other'),
    },
    'docs/a.md',
    ['/docs/start#own', '01-b.md', '/c.png'],
    ['/docs/b', '01-b.md#a'],
  ],
  ['mdBook', { 'book.toml': '', 'src/b.md': '## `a::b`' }, 'src/a.md', ['b.html#ab'], ['c.html']],
  [
    'Hugo',
    { 'hugo.toml': 'baseURL = "/"', 'content/Guide/_index.md': '## A', 'static/c.png': '' },
    'content/a.md',
    ['/guide/#a', '/c.png'],
    ['/guide/#b', '/gone/'],
  ],
  [
    'Sphinx',
    { 'docs/conf.py': '', 'docs/b.md': '(my-label)=\n\n## A' },
    'docs/a.md',
    ['my-label', '#my-label'],
    ['other'],
  ],
  [
    'GitHub',
    { 'package.json': '{"repository": "org/acme"}', 'b.md': '<h2 name="own">A <b>b</b></h2>', 'docs/c.md': '' },
    'a.md',
    ['b.md#own', 'b.md#a-b', '../../issues', '../assets/logo.png'],
    ['b.md#c', '../docs/c.md'],
  ],
])('links follow the rules of %s', async (_, files, page, good, bad) => {
  const report = await checkFiles({ 'README.md': '', ...files, [page]: links(...good, ...bad) });
  expect(texts(report)).toEqual(bad);
});

test("links into the project's own repository are followed on its main branch", async () => {
  const own = 'https://github.com/org/acme';
  const good = [
    `${own}/blob/main/src/a.js#L1`,
    `${own}/tree/main/src`,
    `${own}#acme`,
    `${own}/blob/v1/gone.js`,
    `${own}-x/blob/main/gone`,
  ];
  const bad = [`${own}/blob/main/gone.js`, `${own}#gone`, 'https://raw.githubusercontent.com/org/acme/main/gone.png'];
  const files = { 'package.json': '{"repository": "org/acme"}', 'src/a.js': '' };
  expect(texts(await checkFiles({ ...files, 'README.md': `# Acme\n\n${links(...good, ...bad)}` }))).toEqual(bad);
});

test('docs whose generator has its config elsewhere are judged only where that is safe', async () => {
  const page = `---\ntitle: A\n---\n## It's (new)\n\n{{% note %}}\n\n${links("#it's-(new)", '/other', '@/b.md', '#gone', 'gone.md')}`;
  expect(texts(await checkFiles({ 'README.md': '', 'docs/a.md': page, 'docs/b.md': '' }))).toEqual([
    '#gone',
    'gone.md',
  ]);
});

test('the anchors of a page that includes another are reported as not asked', async () => {
  const report = await checkFiles({ 'mkdocs.yml': '', 'docs/a.md': `::: acme.rows\n\n${links('#acme.rows.load')}` });
  expect(report.findings).toEqual([]);
  expect(report.notAsked.join()).toContain('anchors in 1 page that the build adds to');
});

test("the Markdown among a crate's code may link to its items", async () => {
  const files = { 'README.md': '', 'Cargo.toml': '', 'src/a.md': links('crate::Row', 'crate#top-level', 'gone.md') };
  expect(texts(await checkFiles(files))).toEqual(['gone.md']);
});

test('a reference with no definition is broken, and definitions read as text are one finding', async () => {
  const page = 'See [one][a], [two][b] and [three][c]. Press [tab][tab].\n\nText\n[a]: a.md\n[b]: b.md';
  expect(told(await checkFiles({ 'README.md': page }))).toEqual([
    'link-broken: refers to [c], which no line defines',
    expect.stringContaining('the definition of [a] is read as text'),
  ]);
});

test('reStructuredText is read for its labels, pages and prose', async () => {
  const report = await checkFiles({
    'conf.py': '',
    'index.rst':
      'Guide\n=====\n\nSee :ref:`setup` and :doc:`b`,\nnot :ref:`this <lost>` or :doc:`c`.\n\nTODO::\n\n    TODO\n',
    'b.rst': '.. _setup:\n\nSetup\n-----\n',
  });
  expect(report.findings.map(({ rule, line }) => [rule, line])).toEqual([
    ['anchor-broken', 5],
    ['link-broken', 5],
    ['placeholder', 7],
  ]);
});

test('a comment waives one rule beside it, and only with a reason', async () => {
  const report = await checkFiles({
    'README.md': [
      '<!-- site-honesty-ignore link-broken: The build writes it -->\n[a](one.md)',
      '[a](two.md) <!-- site-honesty-ignore link-broken: So it does this -->',
      '[a](three.md)',
      '[a](four.md) <!-- site-honesty-ignore link-broken -->',
      '[a](five.md) <!-- site-honesty-ignore placeholder: Another rule -->',
    ].join('\n\n'),
  });
  expect(texts(report)).toEqual(['three.md', 'four.md', 'five.md']);
  expect(report.narrowings.join()).toContain('README.md:1 waives link-broken: The build writes it');
  expect(report.warnings).toEqual([expect.stringContaining('waives nothing'), expect.stringContaining('was not used')]);
});
