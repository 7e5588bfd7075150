// Usage: node page.mjs ORACLE_DIR PAGE.html [--without-webnn]
// Opens a test page from its file, and prints as JSON what it shows and the limits that it offers.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const [oracleDir, file, withoutWebnn] = process.argv.slice(2);
const { chromium } = createRequire(resolve(oracleDir, 'package.json'))('playwright-core');
const browser = await chromium.launch({
  executablePath: process.env.CHROME_BIN,
  // Chromium refuses to start its sandbox as root.
  chromiumSandbox: process.getuid?.() !== 0 && !process.env.CHROME_NO_SANDBOX,
  args: [`--${withoutWebnn ? 'disable' : 'enable'}-features=WebMachineLearningNeuralNetwork`, '--disable-gpu'],
});
try {
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(pathToFileURL(file).href);
  await page.waitForSelector('body[data-done]');
  if (process.env.WG_SCREENSHOT) await page.screenshot({ path: process.env.WG_SCREENSHOT, fullPage: true });
  const link = page.getByText("Save this browser's limits");
  const [download] = await link.isVisible() ? await Promise.all([page.waitForEvent('download'), link.click()]) : [];
  console.log(JSON.stringify({
    title: await page.title(),
    summary: await page.getByRole('status').innerText(),
    tests: await page.getByRole('listitem').allInnerTexts(),
    limits: download && readFileSync(await download.path(), 'utf8'),
    errors,
  }));
} finally {
  await browser.close();
}
