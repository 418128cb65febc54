import cs101

points = cs101.read_number("Score: ", 0, 100)
print("Your grade is", "FFFFFFDCBAA"[points // 10])
