// Holds an output to the expected one, by the rules of `Case::verify`.

const WORST_SHOWN = 5;

/** Each element's value, and its place among the values of its type. */
function elements({ dataType, shape }, buffer) {
  if (dataType.startsWith("float")) {
    const [Floats, Bits] = dataType === "float32" ? [Float32Array, Int32Array] : [Float16Array, Int16Array];
    const [values, bits] = [new Floats(buffer), new Bits(buffer)];
    const sign = 2 ** (8 * Bits.BYTES_PER_ELEMENT - 1);
    return { values, place: (index) => BigInt(bits[index] < 0 ? -sign - bits[index] : bits[index]) };
  }
  const Integers = {
    int64: BigInt64Array, uint64: BigUint64Array, int32: Int32Array, uint32: Uint32Array,
    int8: Int8Array, uint8: Uint8Array,
  }[dataType];
  const bytes = new Uint8Array(buffer);
  const nibble = (_, index) => {
    const bits = (bytes[index >> 1] >> (index % 2 * 4)) & 15;
    return dataType === "int4" && bits > 7 ? bits - 16 : bits;
  };
  const values = Integers ? new Integers(buffer) : Array.from({ length: countOf(shape) }, nibble);
  return { values, place: (index) => BigInt(values[index]) };
}

/** How many elements of `buffer` are too far from those of the tensor `expected`, and the worst few. */
function compare(buffer, expected, { ulp, atol, rtol }) {
  const [found, wanted] = [buffer, bytesOf(expected).buffer].map((data) => elements(expected, data));
  const isFloat = expected.dataType.startsWith("float");
  const allowedSteps = BigInt(ulp);
  let [differing, worst] = [0, []];
  wanted.values.forEach((target, index) => {
    const value = found.values[index];
    if (value === target || Object.is(value, target)) return;
    const difference = { index, value, target, excess: Infinity };
    if (!isFloat || (Number.isFinite(value) && Number.isFinite(target))) {
      const signed = found.place(index) - wanted.place(index);
      const steps = signed < 0n ? -signed : signed;
      const distance = isFloat ? Math.abs(value - target) : steps;
      const allowed = atol + rtol * Math.abs(Number(target));
      if (steps <= allowedSteps || distance <= allowed) return;
      difference.excess = allowedSteps > 0n && allowed === 0 ? Number(steps) : Number(distance) - allowed;
      difference.distance = isFloat ? `${shortest(distance)} (${steps} ULP)` : `${steps}`;
    }
    differing += 1;
    worst = [...worst, difference].sort((a, b) => b.excess - a.excess).slice(0, WORST_SHOWN);
  });
  const show = isFloat ? shortest : String;
  const row = ({ index, value, target, distance }) =>
    [`[${coordinates(index, expected.shape).join(", ")}]`, show(value), show(target), distance ?? ""];
  return { name: expected.name, differing, total: countOf(expected.shape), rows: worst.map(row) };
}

/** With no more digits than tell it from its float32 neighbours. */
function shortest(number) {
  if (Number.isSafeInteger(number)) return String(number);
  const candidates = Array.from({ length: 9 }, (_, index) => Number(number.toPrecision(index + 1)));
  return String(candidates.find((short) => Math.fround(short) === Math.fround(number)) ?? number);
}

function coordinates(flat, shape) {
  return shape.map((size, axis) => Math.floor(flat / countOf(shape.slice(axis + 1))) % size);
}
