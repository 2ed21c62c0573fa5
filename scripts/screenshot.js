// Makes the README's picture of the review page, from the example. Build first.
import { renderReport, scan } from '../dist/index.mjs';
import { launchChromium } from './chromium.js';

const report = await scan({
  paths: ['fixtures/example'],
  rules: { files: ['rules/example.yaml'] },
  config: {},
  reveal: true,
  suggestWaivers: true,
});
const browser = await launchChromium();
try {
  const page = await browser.newPage({ viewport: { width: 1180, height: 860 }, colorScheme: 'light' });
  await page.setContent(await renderReport(report, 'html'));
  await page.screenshot({ path: 'docs/review-page.png' });
} finally {
  await browser.close();
}
