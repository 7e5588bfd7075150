// Runs one test, in a context of its own, since a backend that fails can lose one.

async function runTest(test, source) {
  const url = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  // The graph is valid by the specification, so a browser that does not build it lacks something.
  let verdictOnError = "failed";
  let context;
  try {
    const { build } = await import(url);
    verdictOnError = "unsupported";
    context = await navigator.ml.createContext();
    const { graph, inputs, outputs } = await build(context);
    const fed = await createTensors(context, inputs, { writable: true });
    const read = await createTensors(context, outputs, { readable: true });

    verdictOnError = "failed";
    for (const input of test.inputs) {
      if (Object.hasOwn(fed, input.name)) context.writeTensor(fed[input.name], bytesOf(input));
    }
    context.dispatch(graph, fed, read);
    const faults = [];
    for (const expected of test.expected) {
      const found = compare(await context.readTensor(read[expected.name]), expected, test.tolerance);
      if (found.differing > 0) faults.push(found);
    }
    return { verdict: faults.length > 0 ? "failed" : "passed", faults };
  } catch (error) {
    return { verdict: verdictOnError, error: String(error) };
  } finally {
    context?.destroy();
    URL.revokeObjectURL(url);
  }
}

async function createTensors(context, descriptors, usage) {
  const create = async ([name, descriptor]) => [name, await context.createTensor({ ...descriptor, ...usage })];
  return Object.fromEntries(await Promise.all(Object.entries(descriptors).map(create)));
}
