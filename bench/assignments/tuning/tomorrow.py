def main():
    parts = input("Date (YYYY-MM-DD): ").strip().split("-")
    if len(parts) != 3 or not all(part.isdigit() for part in parts):
        print("That is not a date.")
        return
    year, month, day = map(int, parts)
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    lengths = [31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31]
    if month < 1 or month > 12 or day < 1 or day > lengths[month - 1]:
        print("There is no such day.")
        return
    day += 1
    if day > lengths[month - 1]:
        day, month = 1, month + 1
    if month > 12:
        month, year = 1, year + 1
    print("Tomorrow is %04d-%02d-%02d" % (year, month, day))


try:
    main()
except EOFError:
    print()
