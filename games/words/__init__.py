"""The words for codes, cards and dates, in the active language. docs/languages.md has more."""
