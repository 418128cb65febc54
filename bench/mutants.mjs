// Faults that are planted by rule: each mutant differs from its source in one token.

const SWAPS = {
  "<": ["<="],
  "<=": ["<"],
  ">": [">="],
  ">=": [">"],
  "==": ["!=", ">="],
  "!=": ["=="],
  "===": ["!==", ">="],
  "!==": ["==="],
  "&&": ["||"],
  "||": ["&&"],
  and: ["or"],
  or: ["and"],
  "+": ["-"],
  "-": ["+"],
  "*": ["+"],
  "/": ["*"],
  "%": ["/"],
  "+=": ["=", "-="],
  "-=": ["+="],
  tolower: [""],
};
const TOKEN =
  /^#.*|^import .*|"(?:\\.|[^"\\])*"|`[^`]*`|'(?:\\.|[^'\\])'|\.(?:strip|lower|upper|title|trim|toLowerCase)\(\)|(?<=char \w+)\[\d+\]|\b\d+(?:\.\d+)?\b|\w+|[=!]==|[<>=!+-]=|&&|\|\||\+\+|--|=>|\S/gm;

function replacementsOf(token) {
  // A call that tidies text is forgotten.
  if (/^\.\w+\(\)$/.test(token)) return [""];
  // A buffer for text is too small.
  if (/^\[\d+\]$/.test(token)) return [`[${Math.ceil(token.slice(1, -1) / 4)}]`];
  if (/^'.'$/.test(token)) return [`'${String.fromCharCode(token.charCodeAt(1) + 1)}'`];
  if (/^\d/.test(token)) return [1, -1].map((step) => String(Number(token) + step));
  // A wrong letter in the last word of a message.
  if (/^["`].*\b[a-z]{3}/.test(token))
    return [token.replace(/(?<![%\\{$\w])([a-z])([a-z]{2,})(?!.*\b[a-z]{3})/, "$1$1$2")].filter(
      (text) => text !== token,
    );
  return Object.hasOwn(SWAPS, token) ? SWAPS[token] : [];
}

export function mutantsOf(source) {
  return [...source.matchAll(TOKEN)].flatMap(({ 0: token, index }) =>
    replacementsOf(token).map(
      (other) => source.slice(0, index) + other + source.slice(index + token.length),
    ),
  );
}
