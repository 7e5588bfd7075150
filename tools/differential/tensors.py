"""WebNN's data types on NumPy arrays. Floats are float64, and integers are Python's, so both are exact."""

import numpy as np

FLOATS = ["f32", "f16"]
SIGNED = FLOATS + ["i8", "i32", "i64"]
SUMMABLE = FLOATS + ["i32", "u32", "i64", "u64"]
NUMERIC = SUMMABLE + ["i8", "u8"]
ANY = NUMERIC + ["i4", "u4"]
INDICES = ["i32", "u32", "i64"]
QUANTIZED = ["i4", "u4", "i8", "u8", "i32", "u32"]

STORED_FLOAT = {"f32": "<f4", "f16": "<f2"}

# A draw that overflows is made again, and needs no warning.
np.seterr(all="ignore")


class Unfit(Exception):
    """The draw has no one right answer, as when a sum overflows, so it is made again."""


def bits(dtype):
    return int(dtype[1:])


def bounds(dtype):
    """The least and the greatest value of an integer type."""
    count = 1 << bits(dtype)
    return (-count // 2, count // 2 - 1) if dtype[0] == "i" else (0, count - 1)


def long_name(dtype):
    return {"f": "float", "i": "int", "u": "uint"}[dtype[0]] + dtype[1:]


def each(function, *arrays):
    """Applies a function of Python numbers to each element, with broadcasting."""
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


def narrow(values, dtype):
    """The values as the type holds them."""
    if dtype in FLOATS:
        return np.asarray(values, dtype=float).astype(STORED_FLOAT[dtype]).astype(float)
    return each(round, values)


def magnitude(floats):
    """The largest finite element, or 1 if that is more."""
    return np.max(abs(floats), where=np.isfinite(floats), initial=1)


def fits(values, dtype):
    if dtype in FLOATS:
        return bool(np.isfinite(values).all())
    least, most = bounds(dtype)
    return all(least <= value <= most for value in values.flat)


def to_bytes(values, dtype):
    if dtype in FLOATS:
        return list(values.astype(STORED_FLOAT[dtype]).tobytes())
    width = bits(dtype)
    packed = sum(value % (1 << width) << index * width for index, value in enumerate(values.flat))
    return list(packed.to_bytes((values.size * width + 7) // 8, "little"))


def from_bytes(data, dtype, shape):
    if dtype in FLOATS:
        return np.frombuffer(bytes(data), STORED_FLOAT[dtype]).astype(float).reshape(shape)
    width, packed = bits(dtype), int.from_bytes(bytes(data), "little")
    values = [wrap(packed >> index * width, dtype) for index in range(int(np.prod(shape)))]
    return np.array(values, dtype=object).reshape(shape)


def wrap(integer, dtype):
    """The low bits of an integer, read as the type."""
    least, _ = bounds(dtype)
    return (integer - least) % (1 << bits(dtype)) + least
