"""An exam paper: questions from several worksheets, with points."""
