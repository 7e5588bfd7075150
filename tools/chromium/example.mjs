// Usage: node example.mjs COMMAND...  Visits `examples/web`, which that command serves, with WebNN and without.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { launch } from './launch.mjs';

const server = spawn(process.argv[2], process.argv.slice(3), { stdio: ['ignore', 'pipe', 'inherit'] });
process.on('exit', () => server.kill());
server.on('exit', () => process.exit(1));
const [address] = String(await once(server.stdout, 'data')).match(/http\S+/);

/** In the page: drops a picture of a chessboard, or a text that is named like one. */
async function drop(isPicture) {
  const canvas = new OffscreenCanvas(320, 256), pen = canvas.getContext('2d');
  for (let at = 0; at < 80; at++) {
    pen.fillStyle = (at + Math.floor(at / 10)) % 2 ? 'black' : 'white';
    pen.fillRect((at % 10) * 32, Math.floor(at / 10) * 32, 32, 32);
  }
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([isPicture ? await canvas.convertToBlob() : 'words'], '<b>.png'));
  document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
}

const found = [];
for (const [hasWebNN, engine] of [[true, 'WebNN'], [false, 'the reference engine']]) {
  const browser = await launch({ hasWebNN }), page = await browser.newPage();
  const status = (text) => page.locator('#status', { hasText: text }).waitFor({ timeout: 120_000 });
  await page.goto(address);
  await status('Ready');
  await page.evaluate(drop, false);
  await status('“<b>.png” is no picture');
  await page.evaluate(drop, true);
  await status(`on ${engine}.`);
  found.push(await page.locator('#labels span').allTextContents());
  console.log(await page.textContent('#status'), found.at(-1));
  if (process.env.SCREENSHOT) await page.screenshot({ path: process.env.SCREENSHOT });
  await browser.close();
}
assert.equal(found[0].length, 5);
assert.deepEqual(found[0], found[1]);
process.exit();
