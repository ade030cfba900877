"""What every object that can be drawn shares."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING

from mazewright import _core, _files

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from mazewright import _types

NOTEBOOK_PIXELS = 640
MOST_CELL_PIXELS = 24
# A notebook would choke on the picture of a map with a longer side.
MOST_NOTEBOOK_TILES = 8192


class Drawable:
    """Something that writes itself as a file, and shows itself in Jupyter."""

    _map: _core.Map

    def _draw(self, options: dict[str, object]) -> bytes:
        return _core.draw(self._map, None, None, options)

    def to_bytes(self, format: str = "png", **options: Unpack[_types.PictureOptions]) -> bytes:
        """The contents of a file: "png", "svg", "pdf", "json", "text", "plus", "box", "tmj", "tmx" and so on.

        Pictures take a `style`, an `ink`, `cell_pixels`, and `heat=True` to colour by the distance from the start.

        >>> mazewright.generate(3, 3).to_bytes("svg", style="rounded")[:4]
        b'<svg'
        """
        return self._draw({"format": format, **options})

    def save(
        self,
        path: _types.Path,
        format: str | None = None,
        *,
        force: bool = False,
        **options: Unpack[_types.PictureOptions],
    ) -> None:
        """Writes a file in the format that its extension names. The options are those of `to_bytes`.

        A file that this was read from is replaced only if nothing in it would be lost, or with `force`.

        >>> mazewright.generate(10, 10).solve().save("answer.png", ink="black")
        """
        format = format or _core.format_of(Path(path).suffix[1:] or None)
        contents = self.to_bytes(format, **options)
        if (origin := self._map.origin()) and not force:
            keeps_ends = not origin.has_ends or self._map.ends() != (None, [])
            if not (origin.is_map_file(path) and keeps_ends and _core.reads_back(contents, self._map)):
                origin.spare(path)
        _files.write(path, contents)
        if companion := _core.companion(format):
            beside = Path(path).with_name(companion[0])
            if os.path.isfile(path) and not os.path.lexists(beside):
                _files.write(beside, companion[1])

    def _repr_png_(self) -> bytes | None:
        rows, columns = self._map.shape()
        side = 2 * rows if self._map.cell_shape() == "circle" else max(rows, columns)
        if side > MOST_NOTEBOOK_TILES:
            return None
        least = 4 if self._map.cell_shape() else 1
        try:
            return self.to_bytes(cell_pixels=max(least, min(NOTEBOOK_PIXELS // side, MOST_CELL_PIXELS)))
        except ValueError:
            # Such as a route that an edit has since walled in. The notebook then shows the repr.
            return None
