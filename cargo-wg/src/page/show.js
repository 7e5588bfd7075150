// Shows how a test went. Whatever a user wrote goes in as text.

function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/** Adds a test to the section of its verdict. */
function show(test, { verdict, error, faults = [] }) {
  // A model has many calls, so they are laid out only for those who ask.
  const calls = element("pre");
  const details = element("details", element("summary", "Calls"), calls);
  details.ontoggle = () => calls.replaceChildren(listing(test));
  const findings = [...(error ? [element("p", error)] : []), ...faults.flatMap((fault) => describe(fault, test.tolerance))];
  const section = byId(verdict.replace(" ", "-"));
  section.querySelector("ol").append(element("li", element("h3", test.name), ...findings, ...(verdict === "passed" ? [] : [details])));
  section.hidden = false;
}

function listing({ graph, inputs, expected }) {
  const tensor = (kind) => ({ id, name, dataType, shape }) => `${id}: ${dataType}[${shape.join(", ")}] is the ${kind} ${name}`;
  const call = ({ name, arguments: written, outputs }) =>
    `${outputs} = ${name}(${written.flatMap(Object.values).map((value) => JSON.stringify(value).replaceAll('"', "")).join(", ")})`;
  const { constants, operators } = graphs[graph];
  const lines = [inputs.map(tensor("input")), constants.map(tensor("constant")), operators.map(call), expected.map(tensor("output"))];
  return lines.flat().join("\n");
}

function describe({ name, differing, total, rows }, tolerance) {
  const bounds = ["ulp", "atol", "rtol"].filter((key) => tolerance[key] > 0).map((key) => `@${key}(${tolerance[key]})`);
  const rule = bounds.length > 0 ? `The tolerance is ${bounds.join(" ")}.` : "The match must be exact.";
  const count = `${differing} of ${total} ${total === 1 ? "element" : "elements"} ${differing === 1 ? "differs" : "differ"}`;
  const cut = differing > rows.length ? ` These ${rows.length} are the worst.` : "";
  const row = (tag, cells) => element("tr", ...cells.map((cell) => element(tag, cell)));
  const table = element("div", element("table", row("th", ["Index", "Found", "Expected", "Off by"]), ...rows.map((cells) => row("td", cells))));
  table.className = "scrolls";
  return [
    element("p", "Output ", element("code", name), `: ${count}. ${rule}${cut}`),
    table,
  ];
}

function offerLimits(context) {
  const text = JSON.stringify(context.opSupportLimits());
  byId("limits").querySelector("a").href = `data:application/json,${encodeURIComponent(text)}`;
  byId("limits").hidden = false;
}
