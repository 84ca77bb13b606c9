"""The GLB container: a glTF document with its one binary buffer, as NumPy arrays."""

import json
import struct
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_CODES = {np.dtype(name): code for code, name in _COMPONENTS.items()}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_TYPES = {width: name for name, width in _WIDTHS.items()}

VERTICES, INDICES = 34962, 34963


@dataclass
class Glb:
    doc: dict[str, Any]
    buffer: bytearray = field(default_factory=bytearray)

    def view(self, index: int) -> memoryview:
        view = self.doc["bufferViews"][index]
        start = view.get("byteOffset", 0)
        return memoryview(self.buffer)[start : start + view["byteLength"]]

    def array(self, index: int) -> NDArray[Any]:
        """Return a copy of an accessor's values: (count,) for scalars, else (count, width)."""
        accessor = self.doc["accessors"][index]
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        dtype = np.dtype(_COMPONENTS[accessor["componentType"]])
        if "bufferView" in accessor:
            values = self._read(accessor, dtype, count, width)
        else:
            values = np.zeros((count, width), dtype)
        if sparse := accessor.get("sparse"):
            index_type = np.dtype(_COMPONENTS[sparse["indices"]["componentType"]])
            rows = self._read(sparse["indices"], index_type, sparse["count"], 1)[:, 0]
            values[rows] = self._read(sparse["values"], dtype, sparse["count"], width)
        if accessor.get("normalized"):
            values = values.astype(np.float32) / np.iinfo(dtype).max
        return values[:, 0] if width == 1 else values

    def _read(
        self, source: dict[str, Any], dtype: np.dtype[Any], count: int, width: int
    ) -> NDArray[Any]:
        view = source["bufferView"]
        stride = self.doc["bufferViews"][view].get("byteStride", width * dtype.itemsize)
        offset = source.get("byteOffset", 0)
        strides = (stride, dtype.itemsize)
        return np.ndarray((count, width), dtype, self.view(view), offset, strides).copy()

    def add_bytes(self, data: bytes, target: int | None = None) -> int:
        """Append a buffer view and return its index."""
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view | ({"target": target} if target else {}))

    def add_array(
        self, array: NDArray[Any], bounds: bool = False, target: int | None = None
    ) -> int:
        """Append an accessor and return its index. Floats are stored as 32 bits."""
        rows = _rows(array)
        view = self.add_bytes(rows.tobytes(), target)
        return self.add("accessors", _accessor(rows, bounds) | {"bufferView": view})

    def add_sparse(self, array: NDArray[Any]) -> int:
        """Append an accessor, with bounds, that stores only the rows that are not zero."""
        rows = _rows(array)
        used = np.flatnonzero(rows.any(axis=1)) if rows.any() else np.zeros(1)
        indices = used.astype("<u2" if len(rows) <= 0xFFFF else "<u4")
        sparse = {
            "count": len(indices),
            "indices": {
                "bufferView": self.add_bytes(indices.tobytes()),
                "componentType": _CODES[indices.dtype],
            },
            "values": {"bufferView": self.add_bytes(rows[indices].tobytes())},
        }
        return self.add("accessors", _accessor(rows, bounds=True) | {"sparse": sparse})

    def add(self, collection: str, item: dict[str, Any]) -> int:
        """Append to one of the document's lists, such as "nodes", and return the index."""
        items = self.doc.setdefault(collection, [])
        items.append(item)
        return len(items) - 1

    def to_bytes(self) -> bytes:
        doc = self.doc | {"buffers": [{"byteLength": len(self.buffer)}]}
        text = json.dumps(doc, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        length = 28 + len(text) + len(self.buffer)
        head = struct.pack("<4sIII4s", b"glTF", 2, length, len(text), b"JSON")
        return b"".join((head, text, struct.pack("<I4s", len(self.buffer), b"BIN\0"), self.buffer))


def read_glb(data: bytes) -> Glb:
    (text_length,) = struct.unpack_from("<I", data, 12)
    return Glb(json.loads(data[20 : 20 + text_length]), bytearray(data[28 + text_length :]))


def _rows(array: NDArray[Any]) -> NDArray[Any]:
    dtype = np.dtype("<f4") if array.dtype.kind == "f" else array.dtype
    return np.ascontiguousarray(array, dtype).reshape(len(array), -1)


def _accessor(rows: NDArray[Any], bounds: bool) -> dict[str, Any]:
    accessor = {
        "componentType": _CODES[rows.dtype],
        "count": len(rows),
        "type": _TYPES[rows.shape[1]],
    }
    if bounds:
        accessor |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
    return accessor
