def main():
    user = input("User name: ").strip().lower()
    password = input("Password: ")
    problems = []
    if len(password) < 8:
        problems.append("too short")
    if len(password) > 32:
        problems.append("too long")
    if sum(c.isdigit() for c in password) < 2:
        problems.append("needs two digits")
    if password == password.lower() or password == password.upper():
        problems.append("needs both cases")
    if " " in password:
        problems.append("has a space")
    if user and user in password.lower():
        problems.append("contains your name")
    for problem in problems:
        print("Problem:", problem)
    if len(problems) == 0:
        print("Strong" if len(password) >= 14 else "Acceptable", "password for", user)


try:
    main()
except EOFError:
    print()
