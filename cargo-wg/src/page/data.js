// Reads the tests and their tensors out of the page.

const byId = (id) => document.getElementById(id);
const [suite, graphs] = JSON.parse(byId("suite").textContent);

const countOf = (shape) => shape.reduce((a, b) => a * b, 1);
const descriptorOf = ({ dataType, shape }) => ({ dataType, shape });
const decode = (text) => Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));

function bytesOf({ dataType, shape, data }) {
  const bytes = new Uint8Array(Math.ceil(countOf(shape) * dataType.match(/\d+/)[0] / 8));
  let length = 0;
  for (let part = 0, holder; (holder = byId(`data-${data}-${part}`)); part++) {
    const chunk = decode(holder.textContent);
    bytes.set(chunk, length);
    length += chunk.length;
  }
  if (length === 0) throw new Error("The page lacks a tensor's data; it may have been cut short.");
  // Of bytes that repeat, only the first few are stored.
  for (; length < bytes.length; length *= 2) bytes.copyWithin(length, 0, length);
  return bytes;
}
