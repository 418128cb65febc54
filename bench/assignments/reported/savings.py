def main():
    try:
        balance = float(input("Deposit: "))
        rate = float(input("Interest in percent: "))
        years = int(input("Years: "))
    except ValueError:
        print("Numbers only, please.")
        return
    if balance <= 0 or rate < 0 or years < 1 or years > 40:
        print("We cannot offer that.")
        return
    with open("plan.txt", "w") as plan:
        for year in range(1, years + 1):
            bonus = 0.25 if balance >= 10000 else 0
            balance += balance * (rate + bonus) / 100
            if balance < 500:
                balance = max(0, balance - 2.5)
            plan.write("year %d: %.2f\n" % (year, balance))
    print("Final balance: %.2f" % balance)


try:
    main()
except EOFError:
    print()
