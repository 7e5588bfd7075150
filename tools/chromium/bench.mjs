// Usage: node bench.mjs SMOLLM2.safetensors. Prints, as JSON, the browser's figures for `tools/bench`.
import { readFileSync } from 'node:fs';
import { withProgram } from './program.mjs';

/** In the page. Seconds for a token through `Model::run`, and for the same calls made by hand. */
async function tokens() {
  const decoder = await program.Decoder.build('weights'), calls = [];
  const real = Object.fromEntries(['writeTensor', 'dispatch', 'readTensor'].map((name) => [name, MLContext.prototype[name]]));
  for (const name in real) {
    MLContext.prototype[name] = function (...given) {
      calls.push([name, this, given.map((it) => (ArrayBuffer.isView(it) ? it.slice() : it))]);
      return real[name].apply(this, given);
    };
  }
  await decoder.step(504, 0);
  Object.assign(MLContext.prototype, real);
  const byHand = async () => { for (const [name, context, given] of calls) await context[name](...given); };
  const timed = async (work) => { const start = performance.now(); await work(); return (performance.now() - start) / 1e3; };
  const rounds = [];
  for (let round = 0; round < 31; round++) rounds.push([await timed(() => decoder.step(504, 0)), await timed(byHand)]);
  return rounds;
}

/** The resident megabytes of all the browser's processes, each time that the program looks. */
const churn = (builds, runs) => withProgram('tests', {}, async (page) => {
  const session = await page.context().browser().newBrowserCDPSession(), seen = [];
  await page.exposeFunction('look', async () => {
    await page.requestGC();
    const { processInfo } = await session.send('SystemInfo.getProcessInfo');
    const resident = ({ id }) => readFileSync(`/proc/${id}/status`, 'utf8').match(/VmRSS:\s*(\d+)/)[1] * 1024 / 1e6;
    seen.push(processInfo.reduce((sum, process) => sum + resident(process), 0));
  });
  await page.evaluate((counts) => program.churn(...counts), [builds, runs]);
  return seen;
});

console.log(JSON.stringify({
  small: await withProgram('small', {}, (_, size) => size),
  ...await withProgram('smollm2', { files: { '/weights': process.argv[2] } }, async (page, size) => ({
    size, tokens: await page.evaluate(tokens), memory: await page.evaluate(() => memory.buffer.byteLength),
  })),
  runs: await churn(1, 1000),
  builds: await churn(20, 1),
}));
