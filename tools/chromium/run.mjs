// Usage: node run.mjs MODULE INPUTS.json [WEIGHTS]
// Runs a module that `to_js` wrote. Inputs and outputs are `{name: [elements]}`, flat, with strings
// for NaN, the infinities and integers past 2^53.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { openOracle } from './ask.mjs';

const SECONDS = 120;

export async function run({ tab }, module, inputs, weights) {
  tab.serve('/weights', weights);
  const { value, error, crash } = await tab.call('run', { module, inputs, hasWeights: Boolean(weights) }, SECONDS);
  if (!value) throw new Error(error ?? crash);
  return value;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [module, inputs, weights] = process.argv.slice(2).map((path) => readFileSync(path));
  const oracle = await openOracle();
  try {
    console.log(JSON.stringify(await run(oracle, String(module), JSON.parse(inputs), weights)));
  } finally {
    await oracle.close();
  }
}
