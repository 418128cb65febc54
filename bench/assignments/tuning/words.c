#include <ctype.h>
#include <stdio.h>

int main(void) {
  char line[200];
  printf("Sentence: ");
  if (!fgets(line, sizeof line, stdin)) return 0;
  int words = 0, vowels = 0, longest = 0, length = 0;
  for (int i = 0; line[i] != '\0'; i++) {
    int c = tolower((unsigned char)line[i]);
    if (c == 'a' || c == 'e' || c == 'i' || c == 'o' || c == 'u') vowels++;
    if (isalpha(c) || c == '-') length++;
    else length = 0;
    if (length == 1) words++;
    if (length > longest) longest = length;
  }
  if (words == 0) printf("There are no words.\n");
  else printf("%d words, %d vowels, longest %d\n", words, vowels, longest);
  return 0;
}
