/** Gives a function that makes a constant from a tensor of a safetensors file, or of its shards. */
function safetensors(builder, files) {
  const dtypes = {
    float32: "F32", float16: "F16", int64: "I64", uint64: "U64", int32: "I32", uint32: "U32",
    int8: "I8", uint8: "U8", int4: "U8", uint4: "U8",
  };
  const tensors = new Map();
  // A graph may say `fc_w` for a stored `fc.w`, if no other stored name reads the same.
  const aliases = new Map();
  for (const file of [files ?? []].flat()) {
    const { start, header: { __metadata__: metadata, ...entries } } = readHeader(file);
    for (const [name, entry] of Object.entries(entries)) {
      const [from, to] = entry.data_offsets;
      const tensor = { ...entry, metadata, bytes: new Uint8Array(file).subarray(start + from, start + to) };
      const alias = name.replaceAll("::", "__").replaceAll(".", "_");
      tensors.set(name, tensor);
      aliases.set(alias, aliases.has(alias) ? null : tensor);
    }
  }

  function readHeader(file) {
    try {
      const length = Number(new DataView(file).getBigUint64(0, true));
      const text = new TextDecoder().decode(new Uint8Array(file, 8, length));
      return { start: 8 + length, header: JSON.parse(text) };
    } catch (cause) {
      throw new TypeError("the weights are not an ArrayBuffer of a safetensors file", { cause });
    }
  }

  return (name, dataType, shape) => {
    const tensor = tensors.get(name) ?? aliases.get(name);
    if (!tensor) throw new Error(`the weights have no tensor "${name}"`);
    const count = shape.reduce((a, b) => a * b, 1);
    const isPacked = dataType.endsWith("int4");
    const isBf16 = dataType === "float32" && tensor.dtype === "BF16";
    const dtype = isBf16 ? "BF16" : dtypes[dataType];
    const needed = `${dtype}[${isPacked ? Math.ceil(count / 2) : shape}]`;
    const found = `${tensor.dtype}[${tensor.shape}]`;
    if (found !== needed) throw new Error(`the tensor "${name}" is ${found}, not ${needed}`);
    if (isPacked && tensor.metadata?.["rustnn.webnn.packed4"] !== "1") {
      throw new Error(`the tensor "${name}" is not marked as packed`);
    }
    let { bytes } = tensor;
    const length = Math.ceil((count * (isPacked ? 4 : dtype.match(/\d+/)[0])) / 8);
    if (bytes.length !== length) {
      throw new Error(`the tensor "${name}" has ${bytes.length} bytes, not ${length}`);
    }
    if (isBf16) {
      // It is the upper half of a float32.
      const halves = new Uint16Array(bytes.slice().buffer);
      bytes = new Uint8Array(new Uint32Array(halves).map((half) => half << 16).buffer);
    }
    return builder.constant({ dataType, shape }, bytes);
  };
}
