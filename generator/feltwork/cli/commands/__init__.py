"""One module a command. Each has a typer `app`, and imports its work only when it runs."""
