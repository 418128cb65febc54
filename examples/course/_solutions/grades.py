"""Turns a score into a letter."""

from cs101 import read_number

CUTOFFS = [(90, "A"), (80, "B"), (70, "C"), (60, "D"), (0, "F")]

score = read_number("Score: ", 0, 100)
letter = next(letter for least, letter in CUTOFFS if score >= least)
print(f"Your grade is {letter}.")
