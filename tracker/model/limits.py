"""Sizes well above real use, past which input is refused. docs/safety.md lists them."""

COMBATANTS = 2_000
LINE_LENGTH = 4_000
NAME_LENGTH = 60
TEXT_LENGTH = 20_000
NUMBER = 1_000_000
COORDINATE = 999
SQUARES = 10_000
CLOCKS = 100
GOALS = 100
TRIGGERS = 500
TRIGGER_DEPTH = 32  # triggers that each set off the next
TRIGGERS_SET_OFF = 500  # by other triggers, in one command
NESTED_WHENS = 3
LEGAL_COMMANDS = 5_000  # listed for one action
REACTION_DEPTH = 32  # events that each set off the next
REACTIONS = 100_000  # events set off by others, in one command
ENTRIES = 20_000  # in one imported file
JSON_PARTS = 500_000
NESTING = 32
SAVE_BYTES = 64 * 2**20
JSON_BYTES = 32 * 2**20
TEXT_FILE_BYTES = 2 * 2**20
PAGE_LINES = 100_000  # of text or Markdown with stat blocks in it
PASTED_STAT_BLOCKS = 100_000  # characters
YAML_BYTES = 32 * 2**10
