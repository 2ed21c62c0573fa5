import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { noise } from '../extract/archive-builders.ts';
import { folder, run } from '../support/files.ts';

const ODD_FOLDER = 'press [2024] (old)';
const FILES = {
  'names.txt': 'Orvo Labs\nQuillfinch\nHalvorsen Maritime\nZandri Foods\n',
  'site/about.md': 'Built with Orvo Labs.\n\nThe Quillfinch Prize went to us.\n\nQuillfinch owes us money.\n',
  'site/blog/a.md': 'Orvo Labs again.\n\nThanks to Halvorsen Maritime.\n\nWe lost Halvorsen Maritime.\n',
  [`site/${ODD_FOLDER}/b.md`]: 'Zandri Foods agreed.\n',
  'site/c.md': 'Zandri Foods did not & "x" onerror=alert(1) \u202e.\n',
  'site/seen.bin': noise(3000),
  'site/unseen.bin': noise(3001),
};

const browser = await launchChromium();
afterAll(() => browser.close());

/** Scans the files, and opens the report as a reviewer would: from disk. */
async function openReport(files, ...flags) {
  const cwd = folder(files);
  const sweep = (...more) => run('leak-sweep', ['site', '--rules', 'names.txt', ...more], { cwd });
  expect(sweep('--format', 'html', '--output', 'report.html', ...flags).status).toBe(1);
  const page = await browser.newPage();
  onTestFinished(() => page.close());
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'report.html')).href);
  const save = async (name) => {
    const [download] = await Promise.all([page.waitForEvent('download'), page.getByText(`Download ${name}`).click()]);
    await download.saveAs(join(cwd, download.suggestedFilename()));
  };
  return { page, sweep, save, troubles, cwd };
}

const rowWith = (page, text) => page.locator('.row', { hasText: text });

async function accept(page, reason) {
  await page.getByLabel('Reason').fill(reason);
  await page.keyboard.press('Enter');
}

test('the next scan honours exactly the decisions that were downloaded', async () => {
  const { page, sweep, save, troubles } = await openReport(FILES, '--reveal');
  const acceptName = (name) => page.locator('.group', { hasText: name }).getByText('Accept this name').click();

  await acceptName('Orvo Labs');
  await accept(page, 'A partner: "public" # since\u2028 2020');
  await acceptName('Zandri Foods');
  await page.locator('[name=where]').selectOption(ODD_FOLDER);
  await accept(page, 'Old press');
  await rowWith(page, 'Prize').getByRole('button').click();
  await page.getByLabel('A phrase that holds it').check();
  await page.locator('[name=phrase]').fill('Quillfinch Prize');
  await accept(page, 'Not the client');
  await rowWith(page, 'Thanks to').getByRole('button').click();
  await page.getByLabel('Last day').fill('2999-01-01');
  await accept(page, 'With consent');
  await rowWith(page, /^seen\.bin/)
    .getByRole('button')
    .click();
  await accept(page, 'Looked at it');
  await rowWith(page, 'We lost').getByRole('button').click();
  await accept(page, 'A mistake');
  await page.locator('#decision-list li', { hasText: 'A mistake' }).getByText('Undo').click();
  await save('allow.yaml');
  await save('waivers.yaml');

  const next = sweep('--rules', 'allow.yaml', '--waivers', 'waivers.yaml', '--format', 'json', '--reveal').json();
  expect(next.findings.map(({ path, line }) => `${path}:${line}`)).toEqual(['about.md:5', 'blog/a.md:5', 'c.md:1']);
  expect([next.gaps.map(({ path }) => path), next.warnings]).toEqual([['unseen.bin'], []]);
  expect(await page.locator('.row:not(.accepted) code:first-child').allTextContents()).toHaveLength(4);
  expect(troubles).toEqual([]);
});

test('a decision can be made with the keyboard alone, and the focus comes back', async () => {
  const { page } = await openReport(FILES, '--reveal');
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  for (let presses = 0; presses < 20 && (await focused()) !== 'Accept this name…'; presses++)
    await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await page.keyboard.type('Agreed\n');
  expect(await page.locator('#status').textContent()).toBe('8 of 10 places undecided.');
  expect(await focused()).toBe('Accept this name…');
});

test('a name that is found only by one word is accepted in that form, unless more is chosen', async () => {
  const files = { 'names.txt': FILES['names.txt'], 'site/a.md': 'We met Halvorsen there.' };
  const { page, sweep, save, cwd } = await openReport(files, '--reveal');
  await page.getByText('Accept this name').click();
  await accept(page, 'Another Halvorsen');
  await save('allow.yaml');
  expect(sweep('--rules', 'allow.yaml').status).toBe(0);
  writeFileSync(join(cwd, 'site/b.md'), 'For Halvorsen Maritime.');
  expect(sweep('--rules', 'allow.yaml').status).toBe(1);
});

test('a phrase that the next scan would not honour is refused', async () => {
  const { page } = await openReport(FILES, '--reveal');
  await rowWith(page, 'Prize').getByRole('button').click();
  await page.getByLabel('A phrase that holds it').check();
  const phrase = page.locator('[name=phrase]');
  await phrase.fill('Quillfinch Pri');
  expect(await phrase.evaluate((input) => input.validationMessage)).toContain('Use words of the excerpt');
});

test('the reason of a waiver cannot be empty or hold a name', async () => {
  const { page } = await openReport(FILES, '--reveal');
  await rowWith(page, 'Thanks to').getByRole('button').click();
  for (const [reason, complaint] of [
    [' ', 'Give a reason'],
    ['orvo labs said so', 'leave the name out'],
  ]) {
    await accept(page, reason);
    expect(await page.getByLabel('Reason').evaluate((input) => input.validationMessage)).toContain(complaint);
  }
  expect(await page.locator('#decision-list li').count()).toBe(0);
});

test('the filters narrow by name, file and hidden place', async () => {
  const mail =
    'From: a@example.org\nSubject: Hi\nMIME-Version: 1.0\nContent-Type: multipart/mixed; boundary=b\n\n--b\n';
  const attached = `${mail}Content-Type: text/plain\nContent-Disposition: attachment; filename=a.txt\n\nOrvo Labs\n--b--\n`;
  const { page } = await openReport({ ...FILES, 'site/note.eml': attached }, '--reveal');
  const paths = () => page.locator('.row:visible code:first-child').allTextContents();
  await page.locator('#name-filter').fill('halv');
  expect(await paths()).toEqual(['blog/a.md', 'blog/a.md']);
  await page.locator('#name-filter').fill('');
  await page.locator('#file-filter').fill('c.md');
  expect(await paths()).toEqual(['c.md']);
  await page.locator('#file-filter').fill('');
  await page.getByLabel('Hidden places only').check();
  expect(await paths()).toEqual(['note.eml']);
});

test('the masked page has no script and no name', async () => {
  const { page, troubles } = await openReport(FILES);
  expect([await page.locator('script').count(), troubles]).toEqual([0, []]);
  expect(await page.content()).not.toMatch(/orvo|quillfinch|halvorsen|zandri/i);
});
