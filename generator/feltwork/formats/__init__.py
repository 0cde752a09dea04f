"""The edge: people's text and files in, canonical bytes out."""
