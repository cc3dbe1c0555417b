"""Everything that isn't a table, made of Textual's own widgets and styled by `pages.tcss`."""
