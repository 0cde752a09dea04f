"""Views that several tools share, as the scripts in static/parts/ draw them."""
