"""The rules, as pure values and functions: no Django, no clock, no I/O."""
