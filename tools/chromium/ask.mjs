// Usage: node ask.mjs [--build] < GRAPHS, or node ask.mjs --limits
// Replays each line of graph JSON on the browser's MLGraphBuilder, and prints a line for each:
// `{verdict: "accept", types}` or `{verdict: "reject", by, message}`. `by` is "browser" for a builder's
// method, "build", "crash", or "replay" if the browser could not be asked.
// `--limits` prints `opSupportLimits()`.
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Tab } from './tab.mjs';

const SECONDS = 20;

export async function openOracle() {
  const tab = new Tab();
  const { value: limits, ...failure } = await tab.call('limits', null, SECONDS);
  if (!limits) throw new Error(`the browser has no WebNN: ${JSON.stringify(failure)}`);

  async function ask(graphs, { build = false } = {}) {
    const verdicts = [];
    for (const graph of graphs) {
      const { value, error, crash } = await tab.call('judge', { graph, build }, SECONDS);
      if (error) throw new Error(error);
      verdicts.push(value ?? { verdict: 'reject', by: 'crash', message: crash });
    }
    return verdicts;
  }
  return { tab, limits, ask, close: () => tab.close() };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({ options: { build: { type: 'boolean' }, limits: { type: 'boolean' } } });
  const oracle = await openOracle();
  if (values.limits) console.log(JSON.stringify(oracle.limits, null, 1));
  else {
    for await (const line of createInterface({ input: process.stdin })) {
      console.log(JSON.stringify(...await oracle.ask([JSON.parse(line)], values)));
    }
  }
  await oracle.close();
}
