#include <stdio.h>

int main(void) {
  int before, after;
  printf("Previous reading: ");
  if (scanf("%d", &before) != 1) return 0;
  printf("Current reading: ");
  if (scanf("%d", &after) != 1) return 0;
  if (before < 0 || after < before) {
    printf("Check the readings.\n");
    return 0;
  }
  long used = after - before, cents;
  if (used <= 100) cents = used * 12;
  else if (used <= 300) cents = 1200 + (used - 100) * 17;
  else cents = 4600 + (used - 300) * 25;
  if (cents < 500) cents = 500;
  printf("%ld units cost %ld.%02ld\n", used, cents / 100, cents % 100);
  if (used >= 1000) printf("Ask about our business plan.\n");
  return 0;
}
