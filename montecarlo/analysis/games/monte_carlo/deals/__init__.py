"""Generation and difficulty grading of Monte Carlo deals."""
