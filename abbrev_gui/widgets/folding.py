"""Panels that can be resized or folded away, and are remembered so."""

from PySide6.QtWidgets import QSplitter

from abbrev_gui import preferences


class Fold:
    """One side of a splitter with two sides. Dragging it shut folds it too."""

    def __init__(self, name: str, splitter: QSplitter, side: int, size: int) -> None:
        self._name, self._splitter, self._side, self._size = f"panel {name}", splitter, side, size
        splitter.setCollapsible(1 - side, False)
        splitter.setStretchFactor(1 - side, 1)
        self._resize(size)
        splitter.restoreState(preferences.layout(self._name))

    @property
    def is_folded(self) -> bool:
        return self._splitter.sizes()[self._side] == 0

    def toggle(self) -> None:
        if self.is_folded:
            self._resize(self._size)
        else:
            self._size = self._splitter.sizes()[self._side]
            self._resize(0)

    def unfold(self) -> None:
        if self.is_folded:
            self.toggle()

    def remember(self) -> None:
        preferences.keep_layout(self._name, self._splitter.saveState())

    def _resize(self, size: int) -> None:
        rest = max(sum(self._splitter.sizes()) - size, 1)
        self._splitter.setSizes([rest, size] if self._side else [size, rest])
