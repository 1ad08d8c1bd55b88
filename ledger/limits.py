"""How large an input may be. Each limit is far above real use; docs/limits.md lists them."""

MEGABYTE = 1 << 20

FILE_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 32 * MEGABYTE
LOG_BYTES = 4 * MEGABYTE
ZIP_MEMBERS = 200_000
NESTING = 32
LINE_CHARACTERS = 2_000
EXPORT_LINE_BYTES = MEGABYTE
# With its match's id, its number and its hash, an event fits a line of an export.
EVENT_BYTES = EXPORT_LINE_BYTES - 1024
CARDS_IN_A_GAME = 2_000
EVENTS_IN_A_MATCH = 200_000
FIGURE = 999_999_999
