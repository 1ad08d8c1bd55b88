"""How large an input may be. Each limit is far above real use; docs/storage.md lists them."""

MEGABYTE = 1 << 20

FILE_BYTES = 32 * MEGABYTE
UNPACKED_BYTES = 32 * MEGABYTE
CARD_LIST_BYTES = 200 * MEGABYTE
RULINGS_BYTES = 64 * MEGABYTE
LOG_BYTES = 4 * MEGABYTE
ZIP_MEMBERS = 200_000
# A whole archive may unpack to this, or to so many times its size if that is more.
ZIP_BYTES = 256 * MEGABYTE
ZIP_RATIO = 200
NESTING = 32
TEXT_CHARACTERS = 20_000
CARD_NAME_CHARACTERS = 200
LINE_CHARACTERS = 2_000
LOG_LINES = 100_000
LOG_WORDS = 500_000
EXPORT_LINE_BYTES = MEGABYTE
# With its match's id, its number and its hash, an event fits a line of an export.
EVENT_BYTES = EXPORT_LINE_BYTES - 1024
CARDS_IN_A_GAME = 2_000
# In a log. Each keeps the referee's work for one event small.
CARDS_ON_THE_FIELD = 40
ABILITIES_ON_A_CARD = 20
MODIFIERS_ON_A_CARD = 200
GRANTED_IN_A_TURN = 100
LINKS_IN_A_CHAIN = 100
REMARKS_ON_AN_ACTION = 100
EVENTS_IN_A_MATCH = 100_000
MATCH_BYTES = 32 * MEGABYTE
# Each costs a replay of the match so far.
REWINDS = 200
FIGURE = 999_999_999
