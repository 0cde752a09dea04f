"""A folder for each kind of worksheet: sheet.py computes its record, and page.html shows it."""
