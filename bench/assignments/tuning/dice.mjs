import { createInterface } from "node:readline";

const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
async function ask(prompt) {
  process.stdout.write(prompt);
  const { value, done } = await lines.next();
  if (done) process.exit();
  return value;
}

const count = Number.parseInt(await ask("How many dice? "), 10);
const sides = Number.parseInt(await ask("How many sides? "), 10);
if (count >= 1 && count <= 20 && sides >= 2) {
  let total = 0;
  let tops = 0;
  for (let die = 0; die < count; die++) {
    const roll = Math.floor(Math.random() * sides) + 1;
    console.log(`Rolled ${roll}`);
    total += roll;
    if (roll === sides) tops++;
  }
  if (tops >= 2) total += 10;
  console.log(`Your score is ${total}`);
} else console.log("Those dice cannot be thrown.");
reader.close();
