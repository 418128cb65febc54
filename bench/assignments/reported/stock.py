def main():
    items = {}
    with open("stock.txt") as file:
        for line in file:
            name, price, count = line.split(",")
            items[name] = (int(price), int(count))
    name = input("Item: ").strip().lower()
    if name not in items:
        print("We do not sell that.")
        return
    price, count = items[name]
    answer = input("How many? ").strip()
    wanted = int(answer) if answer.isdigit() else 0
    if wanted == 0:
        print("Nothing ordered.")
    elif wanted > count:
        print("Only", count, "available.")
    else:
        cost = price * wanted
        if wanted >= 10:
            cost -= price
        print("That costs", cost, "cents.")
        if count - wanted < 3:
            print("Time to reorder.")


try:
    main()
except EOFError:
    print()
