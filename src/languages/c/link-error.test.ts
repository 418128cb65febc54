import { expect, test } from "vitest";
import { linkError } from "./link-error.js";

const STRING =
  "std::__2::basic_string<char, std::__2::char_traits<char>, std::__2::allocator<char>>";

test.each([
  [`greet(${STRING} const&, int)`, "greet(string const&, int)"],
  [`all(std::__2::vector<${STRING}, std::__2::allocator<${STRING}>>)`, "all(vector<string>)"],
  ["show(std::__2::basic_ostream<char, std::__2::char_traits<char>>&)", "show(ostream&)"],
  [
    "sum(std::__2::map<int, int, std::__2::less<int>, std::__2::allocator<std::__2::pair<int const, int>>>)",
    "sum(map<int, int>)",
  ],
])("a link error spells types as the program does", (symbol, written) => {
  const refused = linkError(`wasm-ld: error: a.o: undefined symbol: ${symbol}\n`, new Map(), "");
  expect(refused.error).toContain(`${written} is used but not defined`);
  expect(refused.messages).not.toContain("__2");
});
