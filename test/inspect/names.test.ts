import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findAddresses } from '../../src/inspect/names/addresses.ts';
import { byteString } from '../../src/inspect/names/mention.ts';
import { findProperNames } from '../../src/inspect/names/proper-names.ts';
import { MOST_NAMES, NameTally } from '../../src/inspect/names/tally.ts';
import { inspected, namesIn } from './support.ts';

const listed = async (...given) => (await namesIn(...given)).map(({ text, kind }) => `${text} (${kind})`).sort();

test.each([
  ['Yesterday Dana Whitlock met Dr Zorvane.', ['Dana Whitlock (person)', 'Zorvane (person)']],
  ['We advised Halvorsen Maritime Group ASA.', ['Halvorsen Maritime Group ASA (organisation)']],
  ["It went to Brandt & O'Keeffe, as agreed.", ["Brandt & O'Keeffe (organisation)"]],
  ['It went to Østrøm Fjällbryggeri.', ['Østrøm Fjällbryggeri (organisation)']],
  ['Договор с Тихоречье Логистик подписан', ['Договор (other)', 'Тихоречье Логистик (organisation)']],
  ['She left the Bank of Orvonia for Blue Harbor.', ['Bank of Orvonia (organisation)', 'Blue Harbor (other)']],
  ['Ask Anna van Dam and J. R. Kestrow.', ['Anna van Dam (person)', 'J. R. Kestrow (person)']],
  ["We read Quillfinch's Annual Report.", ['Quillfinch (other)']],
  ['How a Quillfinch Team Cut Waiting Time\n', ['Quillfinch (other)']],
  ['Lessons From the Quillfinch Case Study\n', ['Quillfinch (other)']],
  ['After a long search we chose the offer of Dana\nWhitlock at last.', ['Dana Whitlock (person)']],
  ['After a long search we chose the offer of Halvor-\nsen Maritime.', ['Halvorsen Maritime (organisation)']],
  ['Quillfinch\nZorvane\n', ['Quillfinch (other)', 'Zorvane (other)']],
  ['Their biggest client is Target now.', ['Target (other)']],
  ['Red Kite Foods\nUnit Price\nMark Green\n', ['Mark Green (person)', 'Red Kite Foods (organisation)']],
  ['Migrated to Snowflake last year', ['Snowflake (other)']],
  ['If asked, Per Ødegård and A. Smith agreed.', ['A. Smith (person)', 'Per Ødegård (person)']],
  [
    'by Eric Sunshine, Jean-Noël Avila and Junio C Hamano',
    ['Eric Sunshine (person)', 'Jean-Noël Avila (person)', 'Junio C Hamano (person)'],
  ],
  ['[{"a":"Quillfinch","b":"Zorvane"}] <a b="Orvo&quot;">', ['Orvo (other)', 'Quillfinch (other)', 'Zorvane (other)']],
  [
    'an American firm bought Neuralink, LifeFitness and Cloud9 (see Sheet1)',
    ['Cloud9 (other)', 'LifeFitness (other)', 'Neuralink (other)'],
  ],
  ['we sold to eBay and 3M for $3M', ['3M (organisation)', 'eBay (organisation)']],
  ['Logo of Quill\ufb01nch.', ['Quillfinch (other)']],
  [
    'a Ph.D. from Zorvane University, at Orvo Labs(OL)',
    ['OL (other)', 'Orvo Labs (organisation)', 'Zorvane University (organisation)'],
  ],
  [
    'we use Orvo Services and Text Processing Services',
    ['Orvo Services (organisation)', 'Text Processing Services (other)'],
  ],
])('the names in %j', async (text, names) => {
  expect(await listed(text)).toEqual(names);
});

test.each([
  'Target the slow queries first. Block the port on Monday.',
  'Getting Started With Your Account\n\nQuarterly Results\n',
  'The CEO saw the PDF, and the Borrower met the Payment Date.',
  'call MAX_SIZE, ValueError or client.Zorvane(x) in HTTP',
  'import threading.local, self.net, icon@2x.png, https://example.org/home/about/ and /home/user/x on 10.0.0.0',
  String.raw`see config.dev, 192.168.0.256, http://hostname/ and \\x00ab\\cde, or ch@ch-1.htm.html`,
  '<rdf:Seq xmlns:a="http://orvo.com/ns" encoding="UTF-8" style="font-family: Fira Sans"></rdf:Seq>',
  '{"mappings":"AAAA,IAAMA,EAAK,SAASC;AACA,EAAOC,EAAU,EAAM"}',
])('no name is in %j', async (text) => {
  expect(await listed(text)).toEqual([]);
});

test('addresses are listed by their kind', async () => {
  const text = String.raw`Mail K.Berg@halvorsen.no, see https://wiki.orvo.internal/x, orvo.com, http://buildbox:8080/ or 10.20.4.17,
    and open \\fileserver\clients\a, "C:\\Users\\kberg\\a" or /home/jdoe/a.tex, C:\Users\kberg\Desktop and quillfinch.ai`;
  expect(await listed(text)).toEqual([
    '/home/jdoe (home-folder)',
    '10.20.4.17 (internal-host)',
    String.raw`C:\Users\kberg (home-folder)`,
    'buildbox (internal-host)',
    'fileserver (internal-host)',
    'k.berg@halvorsen.no (email)',
    'orvo.com (domain)',
    'quillfinch.ai (domain)',
    'wiki.orvo.internal (internal-host)',
  ]);
});

test('the forms of a name are one entry, with every mention counted once', async () => {
  const page =
    '<p>We met <b>Halvorsen</b> Maritime ASA.</p>\n<p>HALVORSEN&nbsp;MARITIME</p>\n<p>They like Halvorsen.</p>';
  expect(await namesIn(page, 'a.html')).toMatchObject([
    {
      text: 'Halvorsen Maritime ASA',
      forms: ['HALVORSEN MARITIME', 'Halvorsen'],
      count: 3,
      hidden: false,
      places: [1, 2, 3].map((line) => ({ path: 'a.html', location: `line ${line}` })),
    },
  ]);
});

test('a rare spelling does not speak for a common one, nor a person for a program', async () => {
  const names = await listed(`${'we use Zorvane and Kestrow, '.repeat(11)}as Thomas Kestrow of Zorvane Systems does.`);
  expect(names).toEqual(['Kestrow (other)', 'Thomas Kestrow (person)', 'Zorvane (other)']);
});

test('a surname that two people share is given to neither', async () => {
  const names = await listed('We met Dana Whitlock and Paul Whitlock. Then we thanked Whitlock.');
  expect(names).toEqual(['Dana Whitlock (person)', 'Paul Whitlock (person)', 'Whitlock (other)']);
});

test('names that only hidden places have come first, even where the surname is seen', async () => {
  const page = '<p>We thank Whitlock, and thank Whitlock.</p><!-- ask Dana Whitlock --><img alt="Quillfinch logo">';
  expect((await namesIn(page, 'a.html')).map(({ text, hidden }) => [text, hidden])).toEqual([
    ['Dana Whitlock', true],
    ['Quillfinch', true],
    ['Whitlock', false],
  ]);
});

test('everyday words are a name among names, and not as their heading or among other words', async () => {
  const list = (...lines) => listed(lines.map((line) => `- ${line}\n`).join(''));
  const names = await list('Customer List', 'Quillfinch', 'Best Buy', 'Zorvane', 'Apple Inc.');
  expect(names).toEqual(['Apple Inc (organisation)', 'Best Buy (other)', 'Quillfinch (other)', 'Zorvane (other)']);
  expect(await list('Key Results', 'Quillfinch', 'Best Buy', 'Next Steps')).toEqual(['Quillfinch (other)']);
});

test.each([',', ';', '\t', '","', ' | '])('a column of names is known in a table with %j', async (separator) => {
  const edge = separator === '","' ? '"' : '';
  const rows = ['Customer', 'Quillfinch', 'Best Buy', 'Zorvane', 'Per Ødegård'].map(
    (name) => `${edge}${['1', name, 'open'].join(separator)}${edge}\n`,
  );
  expect(await listed(rows.join(''))).toEqual([
    'Best Buy (other)',
    'Per Ødegård (person)',
    'Quillfinch (other)',
    'Zorvane (other)',
  ]);
});

test('a name with a rare word comes before a commoner phrase', async () => {
  const names = await namesIn(`${'go to General Index now. '.repeat(5)}We met Quillfinch.`);
  expect(names.map(({ text }) => text)).toEqual(['Quillfinch', 'General Index']);
});

test('hidden places leave room for those that a reader sees', async () => {
  const [{ places }] = await namesIn('<!-- Quillfinch -->\n<p>Quillfinch</p>\n'.repeat(30), 'a.html');
  expect(places.map(({ kind }) => kind)).toEqual([...Array(10).fill('comment'), ...Array(10).fill('body')]);
  expect(places.slice(4, 6).map(({ location }) => location)).toEqual(['line 9', 'line 11']);
});

test('a name in a heading is seen, although only a comment shows that it is one', async () => {
  const names = await namesIn('<h1>Blue Harbor</h1><!-- do not name Blue Harbor here -->', 'a.html');
  expect(names).toMatchObject([{ text: 'Blue Harbor', count: 2, hidden: false }]);
});

test('a path gives its rare words, in any case', async () => {
  const { names } = await inspected({ 'clients/halvorsen-maritime/final_report.txt': 'x', 'src/zipimport.py': 'x' });
  expect(names).toMatchObject([{ text: 'Halvorsen Maritime', places: [{ location: 'its path' }] }]);
});

test('a name at the edge of a window is counted once', async () => {
  const [name] = await namesIn('and so we met Dana Whitlock\n\n'.repeat(80_000));
  expect(name).toMatchObject({ text: 'Dana Whitlock', count: 80_000 });
});

test('a full tally says so, and goes on counting what it has', () => {
  const tally = new NameTally(0);
  const add = (text) => tally.add({ text, kind: 'other', isSure: true }, 'body', undefined);
  for (let index = 0; index < MOST_NAMES; index++) add(String(index));
  expect(tally.isFull).toBe(false);
  add('one more');
  add('0');
  expect([tally.isFull, tally.names.length, tally.names[0].count]).toEqual([true, MOST_NAMES, 2]);
});

test('whatever the text, a name lies within it and on the edges of its characters', () => {
  const parts = [
    'Øst',
    'Dana',
    'Тихо',
    'O’K',
    'of',
    'Dr.',
    'é',
    '蒼',
    ' ',
    ' ',
    '\n',
    '-',
    '_',
    '@',
    '.com',
    '/home/',
    '://',
    '&',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...parts), { maxLength: 30 }), (chosen) => {
      const bytes = Buffer.from(chosen.join(''));
      for (const find of [findProperNames, findAddresses]) {
        find(byteString(bytes), ({ text }, from, to) => {
          expect(from >= 0 && from < to && to <= bytes.length).toBe(true);
          expect(text + bytes.toString('utf8', from, to)).not.toContain('\ufffd');
        });
      }
    }),
    { numRuns: 500 },
  );
});
