#include <stdio.h>

int main(void) {
  int credit = 0, stock = 2, choice, coin;
  for (;;) {
    printf("1 coin, 2 tea, 3 refund, 4 leave: ");
    if (scanf("%d", &choice) != 1 || choice == 4) break;
    if (choice == 1) {
      printf("Coin: ");
      if (scanf("%d", &coin) != 1) break;
      if (coin == 20 || coin == 50 || coin == 100) credit += coin;
      else printf("Coin refused.\n");
    } else if (choice == 2) {
      if (stock == 0) printf("Sold out.\n");
      else if (credit < 70) printf("Insert %d more.\n", 70 - credit);
      else {
        credit -= 70;
        stock--;
        printf("Here is your tea.\n");
      }
    } else if (choice == 3) {
      printf("Returned %d\n", credit);
      credit = 0;
    } else printf("No such button.\n");
  }
  printf("Credit left: %d\n", credit);
  return 0;
}
