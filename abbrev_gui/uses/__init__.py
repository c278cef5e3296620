"""The Uses page: what acronyms mean where no definition says so."""
