"""The constructs of a program. Each knows its source text, and what it computes."""
