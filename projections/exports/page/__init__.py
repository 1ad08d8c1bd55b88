"""The replay page: one self-contained file for a match, or a static site for many."""

from projections.exports.page.pages import render_page
from projections.exports.page.static_site import write_site

__all__ = ["render_page", "write_site"]
