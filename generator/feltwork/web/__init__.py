"""The boundary to the browser: calls/ take a page's text, and return views/ for it to draw."""
