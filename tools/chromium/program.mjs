// Opens a program of `wg-web/harness` in a tab with a strict content security policy.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { fileURLToPath } from 'node:url';
import { launch } from './launch.mjs';

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'";
const TYPES = { js: 'text/javascript', wasm: 'application/wasm' };
const LOADER = `
  import start, * as program from './program.js';
  const { memory } = await start({ module_or_path: 'program_bg.wasm' });
  Object.assign(globalThis, { program, memory });`;

export const inRepository = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/**
 * Calls `work` with the page, where `program` and `memory` are globals, and with the module's size.
 * `files` has, for each further address, the path of a file or a function that answers.
 */
export async function withProgram(name, { files = {}, hasWebNN }, work) {
  const folder = String(execFileSync(inRepository('wg-web/harness/build'), [name], { stdio: ['ignore', 'pipe', 'inherit'] })).trim();
  const served = { '/program.js': `${folder}/program.js`, '/program_bg.wasm': `${folder}/program_bg.wasm`, ...files };
  const server = createServer(({ url }, response) => {
    const answer = (status, type, more) => response.writeHead(status, { 'Content-Type': type, 'Content-Security-Policy': POLICY, ...more });
    const file = served[url];
    if (url === '/') answer(200, 'text/html').end('<!doctype html><script type="module" src="loader.js"></script>');
    else if (url === '/loader.js') answer(200, TYPES.js).end(LOADER);
    else if (typeof file === 'function') file(response);
    else if (!file) answer(404, 'text/plain').end();
    else createReadStream(file).pipe(answer(200, TYPES[url.split('.').pop()] ?? 'application/octet-stream', { 'Content-Length': statSync(file).size }));
  }).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const browser = await launch({ hasWebNN });
  try {
    const page = await browser.newPage();
    // A panic leaves its promise pending for ever.
    const fault = new Promise((_, reject) => {
      page.on('pageerror', reject).on('crash', () => reject(new Error('the tab crashed')));
      page.on('console', (line) => /panicked|Content Security Policy/.test(line.text()) && reject(new Error(line.text())));
    });
    const opened = page.goto(`http://127.0.0.1:${server.address().port}/`).then(async () => {
      while (!await page.evaluate(() => 'program' in globalThis)) await page.waitForTimeout(20);
      return work(page, statSync(served['/program_bg.wasm']).size);
    });
    return await Promise.race([fault, opened]);
  } finally {
    await browser.close();
    server.close();
  }
}
