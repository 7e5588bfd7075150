// Runs the tests in turn, and shows how each went. Whatever a user wrote goes in as text.

const byId = (id) => document.getElementById(id);
const suite = JSON.parse(byId("suite").textContent);

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Lists a test, and gives the function that shows its result. */
function list(test) {
  const label = element("span", "not run");
  label.className = "verdict";
  const heading = element("h2", label, " ", test.name);
  // A module with weights is large, so it is laid out only for those who ask.
  const source = element("pre");
  const details = element("details", element("summary", "JavaScript"), source);
  details.ontoggle = () => source.replaceChildren(suite.modules[test.module]);
  const item = byId("tests").appendChild(element("li", heading, details));
  return ({ verdict, error, faults = [] }) => {
    item.className = label.textContent = verdict;
    if (error) heading.after(element("p", error));
    details.before(...faults.flatMap((fault) => describe(fault, test.tolerance)));
  };
}

function describe({ name, differing, total, rows }, tolerance) {
  const bounds = ["ulp", "atol", "rtol"].filter((key) => tolerance[key] > 0).map((key) => `@${key}(${tolerance[key]})`);
  const rule = bounds.length > 0 ? `The tolerance is ${bounds.join(" ")}.` : "The match must be exact.";
  const count = `${differing} of ${total} ${total === 1 ? "element" : "elements"} ${differing === 1 ? "differs" : "differ"}`;
  const cut = differing > rows.length ? ` These ${rows.length} are the worst.` : "";
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  return [
    element("p", "Output ", element("code", name), `: ${count}. ${rule}${cut}`),
    element("table", row("th", ["Index", "Found", "Expected", "Off by"]), ...rows.map((cells) => row("td", cells))),
  ];
}

function offerLimits(context) {
  const file = new Blob([JSON.stringify(context.opSupportLimits())], { type: "application/json" });
  byId("limits").querySelector("a").href = URL.createObjectURL(file);
  byId("limits").hidden = false;
}

/** Gives the summary. */
async function runAll() {
  const shows = suite.tests.map(list);
  byId("no-webnn").hidden = Boolean(navigator.ml);
  if (!navigator.ml) return "This browser has no WebNN, so no test was run.";
  try {
    const context = await navigator.ml.createContext();
    offerLimits(context);
    context.destroy();
  } catch (error) {
    return `This browser's WebNN does not start, so no test was run. ${error}`;
  }
  const counts = { passed: 0, failed: 0, unsupported: 0 };
  for (const [index, test] of suite.tests.entries()) {
    byId("summary").textContent = `Running test ${index + 1} of ${suite.tests.length}…`;
    const result = await runTest(test, suite.modules[test.module]);
    shows[index](result);
    counts[result.verdict] += 1;
  }
  return Object.entries(counts).map(([verdict, count]) => `${count} ${verdict}`).join(", ");
}

if (suite.name) document.title = document.querySelector("h1").textContent = `WebNN tests of ${suite.name}`;
byId("browser").textContent = navigator.userAgent;
byId("summary").textContent = await runAll();
document.body.dataset.done = "";
