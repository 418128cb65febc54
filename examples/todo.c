// A to-do list that is kept in a file, which the command line names.

#include <stdio.h>
#include <string.h>

// Prints the tasks in the file, and gives their number.
static int show(const char *path) {
    char task[200];
    int count = 0;
    FILE *file = fopen(path, "r");
    if (file == NULL) {
        printf("%s is a new list.\n", path);
        return 0;
    }
    while (fgets(task, sizeof task, file) != NULL) {
        printf("%2d. %s", ++count, task);
    }
    fclose(file);
    return count;
}

int main(int argc, char *argv[]) {
    if (argc != 2) {
        printf("Usage: %s LIST, where LIST is home.txt, school.txt or a new name\n", argv[0]);
        return 1;
    }
    int count = show(argv[1]);
    for (;;) {
        char task[200];
        printf("New task (Enter to finish): ");
        if (fgets(task, sizeof task, stdin) == NULL || strcmp(task, "\n") == 0) break;
        FILE *file = fopen(argv[1], "a");
        if (file == NULL) {
            printf("Cannot write to %s.\n", argv[1]);
            return 1;
        }
        fputs(task, file);
        fclose(file);
        count++;
    }
    printf("Tasks in %s: %d\n", argv[1], count);
    return 0;
}
