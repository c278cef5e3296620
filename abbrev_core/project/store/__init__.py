"""A project file: its format is checked and upgraded on opening, and its changes are logged."""

from abbrev_core.project.storage.database import SUFFIX, DamagedProject, is_project
from abbrev_core.project.store.opening import Store

__all__ = ["SUFFIX", "DamagedProject", "Store", "is_project"]
