// An ordinary Node program: it knows nothing of Sample Run.

import { createInterface } from "node:readline/promises";

const terminal = createInterface({ input: process.stdin, output: process.stdout });
const name: string = await terminal.question("Your name: ");
let right = 0;
for (let round = 1; round <= 3; round++) {
  const [a, b] = [roll(), roll()];
  const answer = Number(await terminal.question(`${round}. What is ${a} x ${b}? `));
  if (answer === a * b) right++;
  else console.log(`No, ${a * b}.`);
}
console.log(`${name}, you got ${right} of 3.`);
terminal.close();

function roll(): number {
  return 2 + Math.floor(Math.random() * 8);
}
