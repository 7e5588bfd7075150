// Usage: node modules.mjs ORACLE_DIR < JOBS
// Runs each `{module, inputs, weights}` of a JSON list in the browser. `weights` lists bytes.
// Prints a list with `{outputs}` or `{error}` for each.
import { resolve } from 'node:path';
import { json } from 'node:stream/consumers';

const { openOracle } = await import(resolve(process.argv[2], 'ask.mjs'));
const { run } = await import(resolve(process.argv[2], 'run.mjs'));
const jobs = await json(process.stdin);
const oracle = await openOracle();
const answers = [];
for (const { module, inputs, weights } of jobs) {
  const running = run(oracle, module, inputs, weights && Buffer.from(weights));
  answers.push(await running.then((outputs) => ({ outputs }), (error) => ({ error: error.message })));
}
await oracle.close();
console.log(JSON.stringify(answers));
