#include <stdio.h>

int main(void) {
  int grams, length;
  printf("Weight in grams: ");
  if (scanf("%d", &grams) != 1) return 0;
  printf("Longest side in cm: ");
  if (scanf("%d", &length) != 1) return 0;
  if (grams <= 0 || length <= 0) {
    printf("Both must be positive.\n");
    return 0;
  }
  int price = 3;
  if (grams > 2000) price = 9 + (grams - 2000) / 500;
  else if (grams > 250) price = 5;
  if (length >= 60) price += 4;
  if (grams > 20000 || length > 150) printf("Too big to send.\n");
  else printf("Postage is %d euros.\n", price);
  return 0;
}
