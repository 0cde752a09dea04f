"""The spots on which the engine is fitted and measured, and the jobs that solve them."""

from pathlib import Path

SUMMARY = Path(__file__).with_name("summary.json")
