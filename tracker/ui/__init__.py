"""The screen. Modes turn keys into table commands and draw lines; only `app` knows Textual."""
