// Runs modules in Chromium. Reads `{module, inputs}` a line at a time, and answers `{outputs}` or `{error}`.
import { createInterface } from 'node:readline';

const { openOracle } = await import(`${process.env.WG_ORACLE}/ask.mjs`);
const { run } = await import(`${process.env.WG_ORACLE}/run.mjs`);
const oracle = await openOracle();
for await (const line of createInterface({ input: process.stdin })) {
  const { module, inputs } = JSON.parse(line);
  const answer = await run(oracle, module, inputs).then((outputs) => ({ outputs }), (error) => ({ error: error.message }));
  console.log(JSON.stringify(answer));
}
await oracle.close();
