"""Rolls a die until the player has had enough."""

import random

sides = int(input("Sides: "))
while input("Roll? ") == "y":
    print("You rolled", random.randint(1, sides))
print("Bye")
