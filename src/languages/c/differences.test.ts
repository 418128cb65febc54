import { expect, test } from "vitest";
import { differencesIn, withIntMain } from "./differences.js";

const bytes = (text) => new TextEncoder().encode(text);
const warnings = (text) =>
  differencesIn(new Map([["a.cpp", bytes(`/* é\r\n */\n${text}`)]]), "lab/");

test.each([
  ["unsigned long int factorial(int);", "long has 32 bits"],
  ["uniform_int_distribution<int> die(1, 6);", "other random numbers"],
  ["shuffle(deck.begin(), deck.end(), engine);", "other random numbers"],
  ["unordered_map<string, int> counts;", "another order"],
  ["double low, heat; char unit; cin >> low >> heat >> unit;", "98.6F"],
  ["if (fork() == 0) work();", "fork()"],
  ["std::thread worker(work);", "thread"],
  ["pthread_create(&id, 0, work, 0);", "thread"],
])("%s gets one warning, at its line", (code, words) => {
  expect(warnings(code)).toMatch(/^lab\/a\.cpp:3: warning: .*\n$/);
  expect(warnings(code)).toContain(words);
});

test.each([
  "long long big; unsigned long long int huge; long double exact; int longest;",
  'puts("a long fork()"); // a long comment',
  "#include <thread>\nthis_thread::sleep_for(1s);",
  "int count; char unit; double x, y; cin >> count >> unit >> x >> y;",
  "deck.shuffle(); void Deck::shuffle() {}",
])("%s gets none", (code) => expect(warnings(code)).toBe(""));

test("only the real void main is changed, and nothing moves", () => {
  const mended = withIntMain(bytes("// é void main()\nvoid\nmain() {}"));
  expect(new TextDecoder().decode(mended)).toBe("// é void main()\nint \nmain() {}");
});
