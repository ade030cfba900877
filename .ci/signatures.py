"""Fails if a released item's types have changed, which cargo-semver-checks does not see.

Usage: signatures.py RELEASED.json CURRENT.json, both from rustdoc.
"""

import json
import sys
from typing import Any

# A part of rustdoc's JSON, whose shape depends on the item.
Node = Any


class Api:
    """The signature of everything that a crate's root exports, by its public name."""

    def __init__(self, file: str) -> None:
        with open(file, encoding="utf-8") as opened:
            self.crate = json.load(opened)
        self.signatures: dict[str, str] = {}
        self.places: dict[str, str] = {}
        self.exported_names: dict[int, str] = {}
        self.find_exports(self.item(self.crate["root"]), "")
        for item_id, name in self.exported_names.items():
            self.add(name, self.item(item_id))

    def item(self, item_id: int) -> Node:
        return self.crate["index"][str(item_id)]

    def find_exports(self, module: Node, prefix: str) -> None:
        for item in map(self.item, module["inner"]["module"]["items"]):
            if item["visibility"] != "public":
                continue
            name = item["name"]
            if "use" in item["inner"]:
                name = item["inner"]["use"]["name"]
                item = self.item(item["inner"]["use"]["id"])
            if "module" in item["inner"]:
                self.find_exports(item, f"{prefix}{name}::")
            else:
                self.exported_names[item["id"]] = prefix + name

    def add(self, name: str, item: Node) -> None:
        types: Node
        ((kind, inner),) = item["inner"].items()
        if kind == "function":
            parameters = [parameter_type for _, parameter_type in inner["sig"]["inputs"]]
            types = {"generics": inner["generics"], "takes": parameters, "returns": inner["sig"]["output"]}
        elif kind == "struct_field":
            types = inner
        elif kind == "variant":
            types = None
        else:
            types = [inner.get("generics"), inner.get("bounds"), inner.get("type")]
        self.signatures[name] = self.text(types)
        if item["span"]:
            self.places[name] = f"{item['span']['filename']}:{item['span']['begin'][0]}"

        if kind in ("struct", "variant"):
            for field in self.fields(inner["kind"]):
                if kind == "variant" or field["visibility"] == "public":
                    self.add(f"{name}::{field['name']}", field)
        if kind in ("enum", "trait"):
            for member in map(self.item, inner["variants" if kind == "enum" else "items"]):
                self.add(f"{name}::{member['name']}", member)
        if kind in ("struct", "enum", "trait"):
            for block in map(self.item, inner["implementations" if kind == "trait" else "impls"]):
                self.add_impl(name, block["inner"]["impl"])

    def fields(self, kind: Node) -> list[Node]:
        if isinstance(kind, str):
            return []
        (layout,) = kind.values()
        ids = layout if isinstance(layout, list) else layout["fields"]
        return [self.item(field_id) for field_id in ids if field_id is not None]

    def add_impl(self, name: str, block: Node) -> None:
        # cargo-semver-checks compares the auto traits, and blanket impls follow from the rest.
        if block["is_synthetic"] or block["blanket_impl"]:
            return
        members = [self.item(member_id) for member_id in block["items"]]
        if block["trait"] is None:
            members = [member for member in members if member["visibility"] == "public"]
        elif self.names_private_item([block["trait"], block["for"]]):
            return
        else:
            name = f"impl {self.text(block['trait'])} for {self.text(block['for'])}"
            self.signatures[name] = self.text(block["generics"])
            # The trait fixes its methods' types, given these.
            members = [member for member in members if "assoc_type" in member["inner"]]
        for member in members:
            self.add(f"{name}::{member['name']}", member)

    def names_private_item(self, node: Node) -> bool:
        if isinstance(node, list):
            return any(map(self.names_private_item, node))
        if not isinstance(node, dict):
            return False
        is_ours = "id" in node and self.crate["paths"].get(str(node["id"]), {}).get("crate_id") == 0
        if is_ours and node["id"] not in self.exported_names:
            return True
        return self.names_private_item(list(node.values()))

    def name_of(self, item_id: int) -> str:
        """Our own items go without their modules, which are private and free to move."""
        if item_id in self.exported_names:
            return self.exported_names[item_id]
        known = self.crate["paths"][str(item_id)]
        return "::".join(known["path"][-1:] if known["crate_id"] == 0 else known["path"])

    def text(self, node: Node) -> str:
        """Any part of rustdoc's tree as text, with names in place of ids and without what is empty."""
        if isinstance(node, list):
            return ", ".join(filter(None, map(self.text, node)))
        if not isinstance(node, dict):
            return str(node) if node else ""
        if "id" in node:
            arguments = self.text(node["args"])
            return self.name_of(node["id"]) + (f"<{arguments}>" if arguments else "")
        parts = []
        for key, value in node.items():
            inner = self.text(value)
            if inner and key in ("resolved_path", "primitive", "generic", "angle_bracketed", "args", "type"):
                parts.append(inner)
            elif inner:
                parts.append(f"{key}({inner})")
        return " ".join(parts)


def main(released_file: str, current_file: str) -> None:
    released = Api(released_file)
    current = Api(current_file)
    if not released.signatures:
        sys.exit("error: no released item was found; has rustdoc's JSON changed?")
    broken = [name for name, signature in released.signatures.items() if current.signatures.get(name) != signature]
    for name in broken:
        if name in current.signatures:
            print(f"{name} has changed, at {current.places.get(name, 'its impl')}")
            print(f"  released: {released.signatures[name]}\n  now:      {current.signatures[name]}")
        else:
            print(f"{name} is gone")
    if broken:
        sys.exit("error: the released API is broken: restore these, and give what is new a name of its own")
    print(f"all {len(released.signatures)} released signatures are kept")


if __name__ == "__main__":
    main(*sys.argv[1:])
