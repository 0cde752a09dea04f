"""SVG pictures in which every number, and every length that stands for one, is tagged."""
