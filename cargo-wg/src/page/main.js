// Runs the tests in turn. The address may say `#device=gpu`, and `timeout=SECONDS` for one test.

const settings = new URLSearchParams(location.hash.slice(1));
const device = ["cpu", "gpu", "npu"].find((name) => name === settings.get("device")) ?? "cpu";
const seconds = Number(settings.get("timeout")) || 120;

/** Results that outlive a crash of the tab. A browser may refuse to store them, and then they do not. */
const journal = {
  prefix: `wg ${location.pathname} ${suite.tests.length} ${device} `,
  use(work) {
    try { return work(localStorage); } catch { return undefined; }
  },
  read(index) { return this.use((store) => JSON.parse(store.getItem(this.prefix + index))); },
  write(index, result) { this.use((store) => store.setItem(this.prefix + index, JSON.stringify(result))); },
  clear() { this.use((store) => suite.tests.forEach((_, index) => store.removeItem(this.prefix + index))); },
};

/** Gives the summary. */
async function runAll() {
  try {
    const context = await createContext(device);
    offerLimits(context);
    context.destroy();
  } catch (error) {
    byId("no-webnn").hidden = false;
    if (!navigator.ml) return "This browser has no WebNN, so no test was run.";
    return `This browser's WebNN does not start on the ${device.toUpperCase()}, so no test was run. ${error}`;
  }
  const counts = { passed: 0, failed: 0, unsupported: 0 };
  for (const [index, test] of suite.tests.entries()) {
    byId("summary").textContent = `Running test ${index + 1} of ${suite.tests.length}: ${test.name}. If the tab crashes, reload it.`;
    let result = journal.read(index);
    if (!result) {
      journal.write(index, { verdict: "failed", error: "The tab crashed while this test ran." });
      // The browser stores that once this task has ended.
      await new Promise((resolve) => setTimeout(resolve));
      result = await runTest(test, device, seconds);
      journal.write(index, result);
    }
    show(test, result);
    counts[result.verdict] = (counts[result.verdict] ?? 0) + 1;
  }
  return Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`).join(", ");
}

if (suite.name) document.title = document.querySelector("h1").textContent = `WebNN tests of ${suite.name}`;
byId("browser").textContent = navigator.userAgent;
byId("device").value = device;
byId("device").onchange = ({ target }) => {
  settings.set("device", target.value);
  location.hash = settings;
};
addEventListener("hashchange", () => location.reload());
// Only a crash leaves the journal behind.
addEventListener("pagehide", () => journal.clear());
if (suite.withoutData > 0) {
  const tests = suite.withoutData === 1 ? "1 more test has" : `${suite.withoutData} more tests have`;
  byId("without-data").textContent = `${tests} no data, and passed when this page was made.`;
  byId("without-data").hidden = false;
}
byId("summary").textContent = await runAll();
journal.clear();
document.body.dataset.done = "";
