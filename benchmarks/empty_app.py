"""The baseline: a Textual app with one label, which each key changes."""

from textual.app import App
from textual.widgets import Label


class Empty(App):
    presses = 0

    def compose(self):
        yield Label("Round ▲")

    def on_key(self):
        self.presses += 1
        self.query_one(Label).update(f"{self.presses} ▲")


Empty().run()
