"""Has gdb print a PatLang value as `inspect` would. Executables built with -g carry this script.

It only reads memory, so it works on a core dump too. The tags and offsets are those of runtime-c's headers.
"""

import struct
from collections.abc import Iterator
from decimal import Decimal
from itertools import islice
from typing import Any

import gdb

PAT_SCALARS = ["unit", "bool", "int", "float", "word32", "word64"]
PAT_CONTAINERS = ["string", "list", "closure", "vec", "builder", "map"]
PAT_TAGS = [*PAT_SCALARS, *PAT_CONTAINERS, "bigint", "rational", "complex", "modint", "interval", "bytes", "store"]
PAT_PAIRS = {"rational": "{}/{}", "complex": "{}+{}i", "modint": "{} mod {}", "interval": "[{},{}]"}
PAT_ESCAPES = str.maketrans({"\n": "\\n", "\t": "\\t", "\r": "\\r", '"': '\\"', "\\": "\\\\"})
PAT_VALUE = "I4xQ"


def pat_read(address: int, layout: str) -> tuple[Any, ...]:
    size = struct.calcsize("<" + layout)
    return struct.unpack("<" + layout, gdb.selected_inferior().read_memory(address, size) if size else b"")


def pat_value_at(address: int) -> tuple[int, int]:
    tag, bits = pat_read(address, PAT_VALUE)
    return tag, bits


def pat_setting(name: str) -> int | None:
    """One of gdb's limits, or None if it is unlimited."""
    limit = gdb.parameter(name)
    return limit if isinstance(limit, int) else None


def pat_items(address: int) -> Iterator[tuple[int, int]]:
    packing, length = pat_read(address, "6xBxI")
    packed = {2: ("int", "Q"), 4: ("float", "Q"), 8: ("bool", "B")}.get(packing)
    for index in range(length):
        if packed:
            kind, layout = packed
            yield PAT_TAGS.index(kind), pat_read(address + 16 + index * struct.calcsize(layout), layout)[0]
        else:
            yield pat_value_at(address + 16 + index * 16)


class PatValuePrinter:
    def __init__(self, value: gdb.Value) -> None:
        self.value = value
        self.limit = pat_setting("print elements") or None

    def to_string(self) -> str:
        depth = pat_setting("print max-depth")
        try:
            return self.show(int(self.value["tag"]), int(self.value["bits"]) % 2**64, -1 if depth is None else depth)
        except (gdb.MemoryError, IndexError):
            return "<unreadable>"

    def show(self, tag: int, bits: int, depth: int) -> str:
        kind = PAT_TAGS[tag]
        if kind == "unit":
            return "null"
        if kind == "bool":
            return "true" if bits else "false"
        if kind == "int":
            return str(bits - (bits >> 63 << 64))
        if kind == "float":
            number = Decimal(repr(struct.unpack("<d", struct.pack("<Q", bits))[0]))
            text = f"{number:f}".replace("Infinity", "inf")
            return text + ".0" if number.is_finite() and "." not in text else text
        if kind in ("word32", "word64"):
            return f"{bits} mod {2 ** int(kind[4:])}"
        if kind == "bigint":
            size, negative = pat_read(bits + 8, "I?")
            magnitude = Decimal(int.from_bytes(pat_read(bits + 16, f"{8 * size}s")[0], "little"))
            return f"{'-' * negative}{magnitude:f}"
        if kind in PAT_PAIRS:
            return PAT_PAIRS[kind].format(*(self.show(*pat_value_at(bits + at), depth) for at in (8, 24)))
        if kind == "string":
            return self.quote(bits + 32, pat_read(bits + 8, "I")[0])
        if kind == "builder":
            size, address = pat_read(bits + 8, "I4xQ")
            return f"<builder {self.quote(address, size)}>"
        if kind in ("list", "vec", "map") and depth == 0:
            return "[...]"
        if kind == "list":
            return self.join(self.show(*item, depth - 1) for item in pat_items(bits))
        if kind == "vec":
            return f"<vec {self.show(PAT_TAGS.index('list'), pat_read(bits + 8, 'Q')[0], depth)}>"
        if kind == "map":
            length, used = pat_read(bits + 8, "II")
            entries = ((pat_value_at(at), pat_value_at(at + 16)) for at in range(bits + 32, bits + 32 + 32 * used, 32))
            pairs = (f"{self.show(*key, depth - 1)}: {self.show(*item, depth - 1)}" for key, item in entries if key[0])
            return self.join(pairs) if length else "[:]"
        return f"<{kind}>"

    def quote(self, address: int, size: int) -> str:
        shown = min(size, self.limit or size)
        text = pat_read(address, f"{shown}s")[0].decode(errors="ignore")
        return f'"{text.translate(PAT_ESCAPES)}"' + "..." * (shown < size)

    def join(self, items: Iterator[str]) -> str:
        shown = list(islice(items, self.limit))
        return f"[{', '.join(shown + ['...' for _ in islice(items, 1)])}]"


def pat_find_printer(value: gdb.Value) -> PatValuePrinter | None:
    return PatValuePrinter(value) if value.type.strip_typedefs().tag == "pat_value" else None


if pat_executable := gdb.current_objfile():
    pat_executable.pretty_printers.append(pat_find_printer)
