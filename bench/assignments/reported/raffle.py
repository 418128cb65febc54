import random


def main():
    names = []
    for name in input("Names: ").split():
        if name.title() not in names:
            names.append(name.title())
    answer = input("Prizes: ").strip()
    prizes = int(answer) if answer.isdigit() else 0
    if prizes < 1 or prizes > len(names):
        print("Cannot draw that many.")
        return
    for place in range(prizes):
        winner = names.pop(random.randint(0, len(names) - 1))
        print(winner, "wins", 50 - 15 * place if place < 3 else 5)
    if len(names) > 0:
        print("Unlucky:", ", ".join(names))
    else:
        print("Everybody won!")


try:
    main()
except EOFError:
    print()
