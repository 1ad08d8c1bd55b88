"""Writes matches out, as files, pages or downloads."""
