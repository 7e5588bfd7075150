/** Gives a function that makes a constant from a tensor of a safetensors file, or of its shards. */
function safetensors(builder, files) {
  const dtypes = {
    float32: "F32", float16: "F16", int64: "I64", uint64: "U64", int32: "I32", uint32: "U32",
    int8: "I8", uint8: "U8", int4: "U8", uint4: "U8",
  };
  // By name, each tensor that has it. A shard may hold a stale copy of another's.
  const tensors = new Map();
  // A graph may say `fc_w` for a stored `fc.w`, if no other stored name reads the same.
  const aliases = new Map();
  for (const file of [files ?? []].flat()) {
    const { start, hash, header: { __metadata__: metadata, ...entries } } = readHeader(file);
    for (const [name, { dtype, shape, data_offsets: [from, to] }] of Object.entries(entries)) {
      const bytes = new Uint8Array(file).subarray(start + from, start + to);
      const alias = name.replaceAll("::", "__").replaceAll(".", "_");
      if (!tensors.has(name)) aliases.set(alias, aliases.has(alias) ? null : name);
      const tensor = { dtype: dtype.toUpperCase(), shape, bytes, metadata, hash };
      tensors.set(name, [...(tensors.get(name) ?? []), tensor]);
    }
  }

  function readHeader(file) {
    try {
      const bytes = new Uint8Array(file, 8, Number(new DataView(file).getBigUint64(0, true)));
      const hash = bytes.reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193) >>> 0, 0x811c9dc5);
      return { start: 8 + bytes.length, hash, header: JSON.parse(new TextDecoder().decode(bytes)) };
    } catch (cause) {
      throw new TypeError("the weights are not an ArrayBuffer of a safetensors file", { cause });
    }
  }

  /** `shard` is the FNV-1a hash of the header of the one that the index named. */
  function find(name, shard) {
    const copies = tensors.get(name) ?? tensors.get(aliases.get(name));
    if (!copies) throw new Error(`the weights have no tensor "${name}"`);
    const indexed = copies.filter(({ hash }) => hash === shard);
    const [tensor, ...others] = indexed.length ? indexed : copies;
    const isSame = ({ bytes }) =>
      bytes.length === tensor.bytes.length && bytes.every((byte, i) => byte === tensor.bytes[i]);
    if (!others.every(isSame)) {
      throw new Error(`the shards have several tensors "${name}", and nothing tells which is meant`);
    }
    return tensor;
  }

  return (name, dataType, shape, shard) => {
    const tensor = find(name, shard);
    const count = shape.reduce((a, b) => a * b, 1);
    const isPacked = dataType.endsWith("int4");
    const isBf16 = dataType === "float32" && tensor.dtype === "BF16";
    const dtype = isBf16 ? "BF16" : dtypes[dataType];
    const needed = `${dtype}[${isPacked ? Math.ceil(count / 2) : shape}]`;
    const found = `${tensor.dtype}[${tensor.shape}]`;
    if (found.replace(/^BOOL\[/, "U8[") !== needed) {
      throw new Error(`the tensor "${name}" is ${found}, not ${needed}`);
    }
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
