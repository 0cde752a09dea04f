"""What a page may call: a module for each tool, and in each what its `__all__` lists."""
