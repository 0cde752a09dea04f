"""Marking a class: their responses against a class set, and what each got wrong."""
