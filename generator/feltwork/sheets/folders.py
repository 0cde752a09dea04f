"""Where the generate.py of every worksheet folder, however old, finds an installed Feltwork.

Those scripts are in users' hands, so this module, `generate_folder(folder).text()` and
`formats.errors.InputError` keep their names.
"""

from .folder.generate import generate_folder

__all__ = ["generate_folder"]
