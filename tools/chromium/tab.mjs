// A tab of Chromium with WebNN, in which the functions of `in_tab.mjs` are called.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { setTimeout } from 'node:timers/promises';
import { launch } from './launch.mjs';

export class Tab {
  #files = new Map([
    ['/', { type: 'text/html', body: '<!doctype html>' }],
    ['/in_tab.mjs', { type: 'text/javascript', body: readFileSync(new URL('in_tab.mjs', import.meta.url)) }],
  ]);
  // WebNN needs a secure context, which the loopback address is.
  #server = createServer((request, response) => {
    const file = this.#files.get(request.url);
    response.writeHead(file ? 200 : 404, { 'Content-Type': file?.type ?? 'text/plain', 'Cache-Control': 'no-store' });
    response.end(file?.body);
  }).listen(0, '127.0.0.1');
  #browser;
  #page;

  /** Lets the tab fetch `body` from `path`. */
  serve(path, body) {
    this.#files.set(path, { type: 'application/octet-stream', body });
  }

  async #launch() {
    if (!this.#server.listening) await once(this.#server, 'listening');
    this.#browser = await launch();
    this.#page = await this.#browser.newPage();
    await this.#page.goto(`http://127.0.0.1:${this.#server.address().port}/`);
  }

  /**
   * Gives `{value}`, or `{error}` if the function threw, or `{crash}` if the browser died, lost its
   * context or ran out of time. The call after a crash gets a new browser.
   */
  async call(name, argument, seconds) {
    if (!this.#browser) await this.#launch();
    // One string each way: Playwright is slow to pass many small values.
    const answer = this.#page.evaluate(
      async ([name, json]) => (await import('/in_tab.mjs')).answer(name, json),
      [name, JSON.stringify(argument)],
    );
    const timer = new AbortController();
    const result = await Promise.race([
      answer.then(JSON.parse, (error) => ({ crash: error.message })),
      setTimeout(seconds * 1000, { crash: `no answer in ${seconds} s` }, { signal: timer.signal }),
    ]);
    timer.abort();
    if ('crash' in result) {
      await this.#browser.close();
      this.#browser = undefined;
    }
    return result;
  }

  async close() {
    await this.#browser?.close();
    this.#server.close();
  }
}
