#include <stdio.h>

int main(void) {
  const char *names[] = {"Saturday", "Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday"};
  int day, month, year;
  printf("Date (D/M/YYYY): ");
  if (scanf("%d/%d/%d", &day, &month, &year) != 3) return 0;
  if (day < 1 || day > 31 || month < 1 || month > 12 || year < 1583) {
    printf("Not a calendar date.\n");
    return 0;
  }
  if (month < 3) {
    month += 12;
    year -= 1;
  }
  unsigned index = day + 13 * (month + 1) / 5 + year + year / 4 - year / 100 + year / 400;
  printf("That is a %s\n", names[index % 7]);
  if (index % 7 < 2) printf("Enjoy the weekend!\n");
  else if (index % 7 == 6 && day == 13) printf("Take care!\n");
  return 0;
}
