"""The kind `problems`."""
