"""What makes pages a course: questions to answer, their variants, paths and a glossary."""
