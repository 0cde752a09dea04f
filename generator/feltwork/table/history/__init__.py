"""Hand histories: file → a site's reader → transcript → replay by our own rules → ledger.

`archives` opens files, folders and zips, `files` finds the hands in a text, and each site is read
by its module in `readers`.
"""
