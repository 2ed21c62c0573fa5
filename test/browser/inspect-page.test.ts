import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { launchChromium } from '../../scripts/chromium.js';
import { folder, run } from '../support/files.ts';

const PAGE = String.raw`<p>We met Brandt &amp; O'Keeffe, Per Ødegård and Dana Whitlock.</p>
<!-- "x" onerror=alert(1) C:\Users\kberg\a and wiki.orvo.internal -->`;

test('the names that a reviewer ticks become a registry, which finds them and no others', async () => {
  const cwd = folder({ 'site/a.html': PAGE });
  const flags = ['--reveal', '--format', 'html', '--output', 'review.html'];
  expect(run('leak-sweep', ['inspect', 'site', ...flags], { cwd }).status).toBe(0);
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const troubles = [];
  page.on('pageerror', (error) => troubles.push(error.message));
  page.on('console', (message) => troubles.push(message.text()));
  page.on('request', (request) => request.isNavigationRequest() || troubles.push(request.url()));
  await page.goto(pathToFileURL(join(cwd, 'review.html')).href);

  const tickAll = page.getByRole('button', { name: 'Tick all', exact: true });
  await tickAll.first().click();
  await page.getByLabel("Brandt & O'Keeffe").check();
  await page.getByLabel('Filter').fill('ødegard');
  await tickAll.click();
  const button = page.getByText('Download a registry of 4 names');
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  await download.saveAs(join(cwd, download.suggestedFilename()));

  const { stdout } = run('leak-sweep', ['site', '--rules', 'withheld-names.yaml', '--reveal', '--format', 'json'], {
    cwd,
  });
  const found = JSON.parse(stdout).findings.map(({ name }) => name);
  expect(found.sort()).toEqual(["Brandt & O'Keeffe", String.raw`C:\Users\kberg`, 'Per Ødegård', 'wiki.orvo.internal']);
  expect(troubles).toEqual([]);
});
