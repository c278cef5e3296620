"""A document's list of abbreviations, with what an editor would check."""

from abbrev_core.listing.abbreviations import Abbreviation, Listing, listing_of

__all__ = ["Abbreviation", "Listing", "listing_of"]
