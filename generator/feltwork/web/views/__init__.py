"""What a page draws: frozen dataclasses, a module for each tool. encoding.py writes them."""
