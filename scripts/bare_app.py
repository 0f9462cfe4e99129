"""The benchmark's yardstick: about the least that a Textual app of our kind can be."""

from textual.app import App, ComposeResult
from textual.widgets import DataTable, Footer, Input


class Bare(App[None]):
    AUTO_FOCUS = "Input"

    def compose(self) -> ComposeResult:
        yield DataTable()
        yield Input()
        yield Footer()

    def on_mount(self) -> None:
        self.query_one(Input).cursor_blink = False  # a blink could be taken for an echo
        table = self.query_one(DataTable)
        table.add_columns("Name", "HP", "Statuses")
        table.add_rows((f"Row {number}", "10/10", "") for number in range(1, 13))


if __name__ == "__main__":
    Bare().run()
