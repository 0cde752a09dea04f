"""What several kinds share: pieces of fixtures, of records and of questions."""
