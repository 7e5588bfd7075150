/** Gives a function that makes a constant from the bytes that a manifest gave it in `file`. */
function rawWeights(builder, file) {
  return (name, dataType, shape, offset, length) => {
    if (!(file instanceof ArrayBuffer)) {
      throw new TypeError(`the tensor "${name}" needs an ArrayBuffer of the weights file`);
    }
    if (offset + length > file.byteLength) {
      throw new Error(`the tensor "${name}" ends at byte ${offset + length}, but the weights have ${file.byteLength}`);
    }
    return builder.constant({ dataType, shape }, new Uint8Array(file, offset, length));
  };
}
