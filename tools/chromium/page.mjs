// Usage: node page.mjs PAGE.html [--without-webnn]
// Opens a test page from its file, and prints as JSON what it shows and the limits that it offers.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';

const [file, withoutWebnn] = process.argv.slice(2);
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
