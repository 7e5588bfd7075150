"""WebNN's data types on NumPy arrays. Floats are float64, and integers are Python's, so both are exact."""

import numpy as np

FLOATS = ["f32", "f16"]
STORED_FLOAT = {"f32": "<f4", "f16": "<f2"}

# NaN and the infinities are results like any other.
np.seterr(all="ignore")


def bits(dtype):
    return int(dtype[1:])


def bounds(dtype):
    """The least and the greatest value of an integer type."""
    count = 1 << bits(dtype)
    return (-count // 2, count // 2 - 1) if dtype[0] == "i" else (0, count - 1)


def each(function, *arrays):
    """Applies a function of Python numbers to each element, with broadcasting."""
    return np.asarray(np.frompyfunc(function, len(arrays), 1)(*arrays), dtype=object)


def narrow(values, dtype):
    """The values as the type holds them."""
    if dtype in FLOATS:
        return np.asarray(values, dtype=float).astype(STORED_FLOAT[dtype]).astype(float)
    return each(lambda value: wrap(round(value), dtype), values)


def saturate(number, dtype):
    """The nearest value of an integer type, or 0 for NaN."""
    least, most = bounds(dtype)
    return round(min(max(number, least), most)) if number == number else 0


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
