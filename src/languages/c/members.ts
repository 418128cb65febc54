// A member with the name of its type, such as `Card Card;`. g++ refuses it, and clang has no warning.

const OPENS_CLASS = /\b(?:struct|class|union)\b[^()=]*\{$/;
/** `struct Card Card;` and `::Card Card;` are allowed, since neither looks the name up in the class. */
const REPEATS_TYPE = /\b(?<!(?:\b(?:struct|class|union|enum)\s|::)\s*)(\w+)[\s*&]+\1\s*[;=[{(]$/;
/** A declaration, up to the end of its first name. */
const DECLARATOR = /^[^=[(]*[;=[{(]/;

/** Where each such member starts, in code without comments and literals. */
export function membersHidingTypes(code: string): number[] {
  const found: number[] = [];
  /** For each open brace, whether it is a class's. */
  const scopes: boolean[] = [];
  for (const { 0: piece, index } of code.matchAll(/[^;{}]*(?:[;{}]|$)/g)) {
    const member = scopes.at(-1) && REPEATS_TYPE.exec(DECLARATOR.exec(piece)?.[0] ?? "");
    if (member) found.push(index + member.index);
    if (piece.endsWith("{")) scopes.push(OPENS_CLASS.test(piece));
    if (piece.endsWith("}")) scopes.pop();
  }
  return found;
}
