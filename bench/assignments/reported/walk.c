#include <stdio.h>
#include <stdlib.h>
#include <time.h>

int main(void) {
  int steps, edge, place = 0, returns = 0;
  srand(time(NULL));
  printf("Steps: ");
  if (scanf("%d", &steps) != 1) return 0;
  printf("Distance to the edge: ");
  if (scanf("%d", &edge) != 1) return 0;
  if (steps < 1 || steps > 500 || edge < 1) {
    printf("Out of range.\n");
    return 0;
  }
  for (int step = 1; step <= steps; step++) {
    place += rand() % 2 == 0 ? 1 : -1;
    if (place == 0) returns++;
    if (abs(place) >= edge) {
      printf("Fell off at step %d\n", step);
      break;
    }
  }
  printf("Ended at %d after %d returns\n", place, returns);
  return 0;
}
