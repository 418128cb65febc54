"""Helpers that every student of the course is given."""


def read_number(prompt, low, high):
    """Asks until the answer is a whole number from low to high."""
    while True:
        answer = input(prompt).strip()
        if answer.isdecimal() and low <= int(answer) <= high:
            return int(answer)
        print(f"Please type a number from {low} to {high}.")
