"""Finding abbreviations and their definitions. The compiler is loaded only once it is needed."""

from abbrev_core.extraction.engine import Engine
from abbrev_core.extraction.model import SHIPPED, Model
from abbrev_core.extraction.results import Analysis, RankedSite
from abbrev_core.extraction.tables.operations import OPERATION_DESCRIPTIONS
from abbrev_core.extraction.training.retrain import train

__all__ = [
    "OPERATION_DESCRIPTIONS",
    "SHIPPED",
    "Analysis",
    "Engine",
    "Model",
    "RankedSite",
    "train",
]
