import { createHash } from 'node:crypto';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { createMatcher } from '../../src/match/matcher.ts';

async function matches(name, text, options) {
  const rule = typeof name === 'string' ? { names: [name] } : name;
  const bytes = Buffer.from(text);
  const match = await createMatcher([{ id: 'r', names: [], ...rule }]);
  return match(bytes, options).map(({ start, end }) => bytes.toString('utf8', start, end));
}

describe('a name is found', () => {
  test.each([
    ['Østrøm', 'by OSTROM today', 'OSTROM'],
    ['Ostrom', 'by Østrøm today', 'Østrøm'],
    ['Müller Bau', 'mueller-bau.de', 'mueller-bau'],
    ['Fjäll', 'Fja\u0308ll', 'Fja\u0308ll'],
    ['Strauß', 'STRAUSS', 'STRAUSS'],
    ['Łódź Works', 'lodz_works', 'lodz_works'],
    ['İzmir Çelik', 'IZMIR CELIK', 'IZMIR CELIK'],
    ['Quillfinch', 'Quill\ufb01nch', 'Quill\ufb01nch'],
    ['Orvo', '先はＯｒｖｏです', 'Ｏｒｖｏ'],
    ['Orvo', '𝐎𝐫𝐯𝐨', '𝐎𝐫𝐯𝐨'],
    ['Orvo', 'Orvo™ is here', 'Orvo'],
    ['Orvo', 'Оrνο', 'Оrνο'],
    ['Halvorsen', 'Ha1v0rsen', 'Ha1v0rsen'],
    ['Halvorsen', 'HaIvorsen', 'HaIvorsen'],
    ['Тихоречье', 'TИXOPEЧЬE', 'TИXOPEЧЬE'],
    ['Νέος Δρόμος', 'ΝΕΟΣ ΔΡΟΜΟΣ', 'ΝΕΟΣ ΔΡΟΜΟΣ'],
    ['ガンマ', 'ｶﾞﾝﾏ社', 'ｶﾞﾝﾏ'],
    ['蒼嶺', '先は蒼\n嶺です', '蒼\n嶺'],
    ['한빛', '한빛은 회사다', '한빛'],
    ["Brandt & O'Keeffe", 'Brandt and O’Keeffe', 'Brandt and O’Keeffe'],
    ['Lind and Berg', 'Lind & Berg', 'Lind & Berg'],
    ["O'Keeffe", 'OʼKeeffe', 'OʼKeeffe'],
    ['AT&T', 'from AT&T.', 'AT&T'],
    ['Orvo, Inc.', 'ask Orvo', 'Orvo'],
    ['Orvo Labs, Inc.', 'ask orvolabs', 'orvolabs'],
    ['Orvo GmbH & Co. KG', 'ask Orvo', 'Orvo'],
    ['Orvo A/S', 'ask Orvo', 'Orvo'],
    ['株式会社蒼嶺', '蒼嶺の', '蒼嶺'],
    ['Orvo', 'orvoltd.com', 'orvo'],
    ['Orvo', 'isOrvoEnabled', 'Orvo'],
    ['Orvo', 'HTTPOrvo2', 'Orvo'],
    ['Orvo', 'getORVOClient', 'ORVO'],
    ['Orvo', 'createOrvoClientWithRetryAndBackoffV2', 'Orvo'],
    ['Orvo', 'orvo_sk_4eC39HqLyjWDarjtT1zdp7dc', 'orvo'],
    ['Orvo', 'https://x.test/d/1aB3xY9kQ2mN8pL4zR7tV6wC5/orvo/9fK2jH8sD3gA1qW7eZ4x', 'orvo'],
    ['Orvo', 'Or\u200bvo', 'Or\u200bvo'],
    ['Orvo', 'the Or-\n// vo deal', 'Or-\n// vo'],
    ['Orvo', 'O R V O', 'O R V O'],
    ['Orvo', '"Or" + "vo"', 'Or" + "vo'],
    ['HalMar', 'hal_mar', 'hal_mar'],
    ['Halvorsen Maritime', 'thehalvorsenmaritimegroup.com', 'halvorsenmaritime'],
    ['Halvorsen Maritime', ' * Halvorsen\r\n * Maritime', 'Halvorsen\r\n * Maritime'],
    ['The Kestrel Group', 'at Kestrel Group today', 'Kestrel Group'],
    ['Halvorsen Maritime', 'REM Halvorsen\r\nREM Maritime', 'Halvorsen\r\nREM Maritime'],
    ['Gami', `${'AAPL,MSFT,IBM,NVDA,'.repeat(5)}GAMI,${'TSLA,AMZN,'.repeat(6)}`, 'GAMI'],
    ['Halvorsen', 'H A LV O R S E N', 'H A LV O R S E N'],
    ['3M', 'from 3M.', '3M'],
    ['X', 'on X today', 'X'],
  ])('%s in %j', async (name, text, matched) => {
    expect(await matches(name, text)).toEqual([matched]);
  });
});

describe('a near miss is not', () => {
  test.each([
    ['Orvo', 'a corvorant'],
    ['Orvo', 'for voters'],
    ['Orvo', 'an orvosi clinic'],
    ['Orvo', 'CORVO'],
    ['Orvo', 'this or vo'],
    ['Orvo', 'c\u00adorvo'],
    ['Orvo', '(o,r,v,o)=>1'],
    ['Orvo', 'Zk3qXw9Lm2xOrvo7Bn4TpQ8sd'],
    ['Orvo', 'Zk3qXw9Lm2x/oRvO+7Bn4TpQ8sd'],
    ['Cafe', '9f86d081884c7cafe659a2f3a0c55ad0'],
    ['Mali', 'a mall, mail'],
    ['Notable', 'there is no table'],
    ['AT&T', 'at t = 0'],
    ['Arch Capital', 'research capital'],
    ['Harbour Maritime', 'Harbour reads Maritime'],
    ['The Times', 'many times'],
    ['Rofe', 'for(let r of e)'],
    ['Nitu', '"\\nit\\u2019s"'],
    ['Gami', `${'MAAOA,EAAW,GAAG,CAClF;'.repeat(4)}GAMI,${'SAAU1G,EAAM,CACrB,'.repeat(4)}`],
    ['Unit 10', 'unit IO'],
    ['蒼嶺', '蒼。嶺'],
    ['ガンマ', 'カンマ'],
  ])('%s in %j', async (name, text) => {
    expect(await matches(name, text)).toEqual([]);
  });

  test('no short name is found in megabytes of random base64 and hex', async () => {
    const names = ['Orvo', 'Kiva', 'Zuno', 'Abed', 'Face', 'Vexa', 'Lumo', 'Nexi', 'Qora', 'Tavo'];
    const random = createHash('shake256', { outputLength: 3 << 20 })
      .update('seed')
      .digest();
    const text = `${random.toString('base64').replace(/.{76}/g, '$&\n')}\n${random.toString('hex', 0, 1 << 19).replace(/.{64}/g, '$& a\n')}`;
    expect(await matches({ names }, text)).toEqual([]);
  });
});

test('an exact rule takes its own spelling and case only', async () => {
  const rule = { names: ['Apple'], match: 'exact', except: ['Apple Silicon'] };
  expect(await matches(rule, "apple APPLE Äpple Apples Apple\nsilicon, Apple's Ap\u00adple")).toEqual([
    'Apple',
    'Ap\u00adple',
  ]);
});

test('an exception covers only its own rule', async () => {
  const match = await createMatcher([
    { id: 'a', names: ['Anchor'], except: ['Anchor Bay'] },
    { id: 'b', names: ['Anchor Bay'] },
  ]);
  expect(match(Buffer.from('at Anchor Bay')).map(({ rule }) => rule)).toEqual([1]);
});

describe('text read from pixels', () => {
  test.each([
    ['Quillfinch', 'Qui1Ifinch'],
    ['Orvo', '0rvo'],
    ['Harbour Maritime', 'Harbour Maritirne'],
    ['Halvorsen Maritime', 'Halversen Maritime'],
    ['Østrøm Fjällbryggeri', '@strem Fjallbryggeri'],
    [{ pattern: 'PRJ-\\d{5}' }, 'PRJ-OO4l7'],
  ])('%j may be misread as %s', async (name, text) => {
    expect(await matches(name, `to ${text} now`, { ocr: true })).toHaveLength(1);
  });

  test.each([
    ['Orvo', 'Arvo'],
    ['Harbour Maritime', 'harbour marine'],
    ['Catalyst', 'Catalyse'],
  ])('%s is not %s', async (name, text) => {
    expect(await matches(name, `to ${text} now`, { ocr: true })).toEqual([]);
  });
});

const word = fc.stringMatching(/^[a-zøäéжд蒼]{1,9}$/);

test('each of any number of names is found among any words, in any case and with any separator', async () => {
  const name = fc.array(word, { minLength: 1, maxLength: 3 });
  const separator = fc.constantFrom(' ', '', '_', '-', '.', '\n  // ', '\u00a0');
  await fc.assert(
    fc.asyncProperty(
      fc.array(name, { minLength: 1, maxLength: 40 }),
      fc.array(word),
      separator,
      fc.boolean(),
      async (names, filler, between, isUpper) => {
        const match = await createMatcher(names.map((words) => ({ id: '', names: [words.join(' ')] })));
        for (const [rule, words] of names.entries()) {
          const text = `${filler.join(' ')} (${words.join(between)}) ${filler.join(' ')}`;
          expect(match(Buffer.from(isUpper ? text.toUpperCase() : text)).map((hit) => hit.rule)).toContain(rule);
        }
      },
    ),
  );
});
