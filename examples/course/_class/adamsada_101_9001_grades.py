from cs101 import read_number

score = read_number("Score: ", 0, 100)
letter = "FFFFFFDCBAA"[score // 10]
print(f"Your grade is {letter}.")
