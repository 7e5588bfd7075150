// The tests of wg-web. `WG_PAGE` names the operator suite's test page, and `WG_CHECKPOINTS` a folder
// that `tools/pytorch/checkpoints.py` filled; a test that lacks its variable is skipped.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { readFileSync, readdirSync } from 'node:fs';
import { test } from 'node:test';
import { inRepository, withProgram } from './program.mjs';

const { WG_PAGE, WG_CHECKPOINTS } = process.env;
const [KIB, MIB] = [1 << 10, 1 << 20];
const TINY = inRepository('examples/models/tiny.safetensors');

test('what holds on any engine, and what only a browser can get wrong', () => {
  const whole = readFileSync(TINY);
  const files = {
    '/short': (response) => response.end(whole.subarray(0, -1)),
    '/cut': (response) => response.writeHead(200, { 'Content-Length': whole.length }).write(whole.subarray(0, 20), () => response.destroy()),
    '/bytewise': async (response) => {
      for (const byte of whole) await new Promise((done) => response.write(Buffer.of(byte), () => setTimeout(done, 1)));
      response.end();
    },
  };
  return withProgram('tests', { files }, async (page) => {
    await page.evaluate(() => program.on_any_engine());
    const fetched = (url) => page.evaluate((url) => program.fetch(url), url);
    assert.match(await fetched('none'), /^Weights: cannot fetch `none`: the server answers 404/);
    assert.match(await fetched('cut'), /^Weights: cannot fetch `cut`/);
    assert.match(await fetched('short'), /^Weights: cannot use the weights in `short`.*truncated/);
    assert.equal(await fetched('bytewise'), 'no error');
    const [foreign, lost] = await page.evaluate(() => {
      const create = navigator.ml.createContext.bind(navigator.ml);
      navigator.ml.createContext = async (options) => {
        const context = await create(options);
        globalThis.loseContext = () => context.destroy();
        return context;
      };
      return program.mishaps();
    });
    assert.match(foreign, /^Input: .*another engine's/);
    assert.match(lost, /^Lost: /);
  });
});

test('a browser without WebNN', () => withProgram('tests', { hasWebNN: false }, async (page) => {
  assert.match(await page.evaluate(() => program.engine()), /^Unavailable: /);
}));

test('the operator suite gets the verdicts of the test page', { skip: !WG_PAGE }, () => withProgram('tests', {}, async (page) => {
  const shown = JSON.parse(execFileSync('node', [inRepository('tools/chromium/page.mjs'), WG_PAGE], { maxBuffer: 64 * MIB }));
  const read = (file) => readFileSync(inRepository(`examples/suite/${file}`), 'utf8');
  const found = [];
  for (const file of readdirSync(inRepository('examples/suite')).filter((file) => file !== 'common.webnn')) {
    const verdicts = await page.evaluate((texts) => program.verdicts(...texts), [read(file), read('common.webnn')]);
    found.push(...verdicts.map((line) => line.replace(' ', ` examples/suite/${file} - `)));
  }
  assert.deepEqual(found.sort(), shown.tests.map(({ verdict, name }) => `${verdict} ${name}`).sort());
}));

test('a small model is a small module', () => withProgram('small', { files: { '/weights': TINY } }, async (page, size) => {
  const [first, second] = await page.evaluate(async () => [...await program.run('weights')]);
  console.log(`A small model: ${(size / KIB).toFixed(0)} KiB`);
  assert(Math.abs(first + second - 1) < 1e-6 && first !== second && size <= 200 * KIB);
}));

test("SmolLM2 gives PyTorch's tokens", { skip: !WG_CHECKPOINTS }, () => {
  const files = { '/weights': `${WG_CHECKPOINTS}/smollm2_fixed.safetensors` };
  return withProgram('smollm2', { files }, async (page, size) => {
    const [tokens, bytes] = await page.evaluate(async () => [[...await program.tokens('weights')], memory.buffer.byteLength]);
    const record = JSON.parse(readFileSync(inRepository('tools/pytorch/smollm2_fixed.json')));
    assert.deepEqual(tokens, Object.values(record.outputs.next_tokens.elements));
    console.log(`SmolLM2: ${(size / KIB).toFixed(0)} KiB, and ${(bytes / MIB).toFixed(0)} MiB of wasm's memory`);
    const embedding = 49152 * 576 * 4;
    assert(size <= 400 * KIB && bytes < 2 * embedding + 32 * MIB);
  });
});
