// Usage: node modules.mjs < JOBS
// Runs each line's `{module, inputs, weights}` in the browser, and answers with a line of `{outputs}`
// or `{error}`. `weights` lists bytes, and may be left out.
import { createInterface } from 'node:readline';
import { openOracle } from './ask.mjs';
import { run } from './run.mjs';

const oracle = await openOracle();
try {
  for await (const line of createInterface({ input: process.stdin })) {
    const { module, inputs, weights } = JSON.parse(line);
    const running = run(oracle, module, inputs, weights ? Buffer.from(weights) : undefined);
    console.log(JSON.stringify(await running.then((outputs) => ({ outputs }), (error) => ({ error: error.message }))));
  }
} finally {
  await oracle.close();
}
