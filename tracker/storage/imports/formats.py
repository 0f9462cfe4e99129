"""What to tell a GM whose file is none of those that we read."""

from tracker.model.errors import FileFault

_FORMATS = (
    "import reads CSV, TSV, .xlsx and .ods with a name column; JSON from Improved Initiative,"
    " 5e-database, Open5e, 5etools and Foundry; Obsidian encounters and statblocks;"
    " and prepared encounters in TOML"
)


def not_understood(reason: str) -> FileFault:
    return FileFault(reason, _FORMATS)
