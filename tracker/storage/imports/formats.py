"""The error for a file that is in none of the formats that we read."""

from tracker.model.errors import FileFault

_FORMATS = (
    "import reads CSV, TSV, .xlsx and .ods with a name column; JSON from Improved Initiative,"
    " 5e-database, Open5e, 5etools and Foundry; Obsidian encounters and statblocks;"
    " and prepared encounters in TOML"
)


def not_understood(reason: str) -> FileFault:
    return FileFault(reason, _FORMATS)
