// Usage: node page.mjs PAGE.html [--without-webnn] [--phone] [--dark] [--hash TEXT] [--script JS] [--screenshot PNG]
// Opens a test page from its file, again after each crash, and prints as JSON what it shows and the
// limits that it offers. The script runs before the page's own.
import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { launch } from './launch.mjs';

const [flag, text] = [{ type: 'boolean' }, { type: 'string' }];
const { values, positionals: [file] } = parseArgs({
  options: { 'without-webnn': flag, phone: flag, dark: flag, hash: text, script: text, screenshot: text },
  allowPositionals: true,
});
const browser = await launch({ hasWebNN: !values['without-webnn'] });
const errors = [];

async function open(context, crashesLeft) {
  const page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
  try {
    await page.goto(`${pathToFileURL(file).href}#${values.hash ?? ''}`);
    await page.waitForSelector('body[data-done]');
    return page;
  } catch (error) {
    if (crashesLeft === 0 || !error.message.includes('crashed')) throw error;
    return open(context, crashesLeft - 1);
  }
}

try {
  const context = await browser.newContext({
    colorScheme: values.dark ? 'dark' : 'light',
    viewport: values.phone ? { width: 360, height: 740 } : { width: 1100, height: 800 },
  });
  context.setDefaultTimeout(300_000);
  if (values.script) await context.addInitScript(values.script);
  const page = await open(context, 10);
  if (values.screenshot) await page.screenshot({ path: values.screenshot, fullPage: true });
  const link = page.getByText("Save this browser's limits");
  const [download] = await link.isVisible() ? await Promise.all([page.waitForEvent('download'), link.click()]) : [];
  const tests = await page.$$eval('li', (items) => items.map((item) => ({
    verdict: item.closest('section').id,
    name: item.firstChild.textContent,
    text: item.innerText.split(/\s+/).join(' '),
  })));
  console.log(JSON.stringify({
    title: await page.title(),
    summary: await page.getByRole('status').innerText(),
    footer: await page.locator('footer').innerText(),
    overflows: await page.evaluate(() => document.documentElement.scrollWidth > innerWidth),
    tests,
    limits: download && readFileSync(await download.path(), 'utf8'),
    errors,
  }));
} finally {
  await browser.close();
}
