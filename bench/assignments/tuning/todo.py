def main():
    tasks = []
    while True:
        choice = input("add, done, list or quit? ").strip().lower()
        if choice == "add":
            task = input("Task: ").strip()
            if task in tasks:
                print("Already listed.")
            else:
                tasks.append(task)
        elif choice == "done":
            number = input("Number: ")
            if number.isdigit() and 1 <= int(number) <= len(tasks):
                print("Finished", tasks.pop(int(number) - 1))
            else:
                print("No such task.")
        elif choice == "list":
            for index, task in enumerate(tasks):
                print(index + 1, task)
        elif choice == "quit":
            break
        else:
            print("Unknown command.")
    with open("tasks.txt", "w") as file:
        for task in tasks:
            file.write("todo: " + task + "\n")


try:
    main()
except EOFError:
    print()
