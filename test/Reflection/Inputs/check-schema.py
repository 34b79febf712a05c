"""check-schema.py SCHEMA FILE: checks FILE, and that the schema names every field in it.

It knows just the keywords that the schema uses, and refuses any other.
"""
import json
import sys
from pathlib import Path
from typing import Any

TYPES = {"object": dict, "array": list, "string": str, "integer": int, "boolean": bool, "null": type(None)}
KEYWORDS = {"$schema", "$defs", "$ref", "title", "description", "type", "const", "enum", "minimum", "required",
            "properties", "items"}
root = json.loads(Path(sys.argv[1]).read_text())


def check(value: Any, schema: dict[str, Any], path: str) -> None:
    assert schema.keys() <= KEYWORDS, path
    if "$ref" in schema:
        check(value, root["$defs"][schema["$ref"].removeprefix("#/$defs/")], path)
    if names := schema.get("type"):
        assert type(value) in [TYPES[name] for name in ([names] if isinstance(names, str) else names)], path
    assert value == schema.get("const", value) and value in schema.get("enum", [value]), path
    assert "minimum" not in schema or value >= schema["minimum"], path
    if "properties" in schema:
        assert set(schema.get("required", [])) <= value.keys() <= schema["properties"].keys(), path
        for key, field in value.items():
            check(field, schema["properties"][key], f"{path}.{key}")
    for index, item in enumerate(value if "items" in schema else []):
        check(item, schema["items"], f"{path}[{index}]")


check(json.loads(Path(sys.argv[2]).read_text()), root, "")
