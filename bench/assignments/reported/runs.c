#include <stdio.h>
#include <string.h>

int main(void) {
  char text[160];
  printf("Text to pack: ");
  if (!fgets(text, sizeof text, stdin)) return 0;
  int length = strcspn(text, "\n"), packed = 0;
  for (int start = 0; start < length;) {
    int run = 1;
    while (start + run < length && text[start + run] == text[start] && run < 9) run++;
    putchar(text[start] == ' ' ? '_' : text[start]);
    if (run > 1) printf("%d", run);
    packed += run > 1 ? 2 : 1;
    start += run;
  }
  if (packed < length) printf("\nSaved %d of %d\n", length - packed, length);
  else printf("\nNothing saved in %d\n", length);
  return 0;
}
