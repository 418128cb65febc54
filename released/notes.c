// The program that the links in a41076d/links.json name. It is built again for each release.
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(int count, char **words) {
  time_t now = time(0);
  srand(now);
  printf("%s, it is %d. Roll: %d\nAdd: ", words[1], 1900 + gmtime(&now)->tm_year, rand() % 100);
  char item[40];
  printf("- milk\n- %s\n1\n", scanf("%39s", item) == 1 ? item : "");
}
