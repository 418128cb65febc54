import { createInterface } from "node:readline";

const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
async function ask(prompt) {
  process.stdout.write(prompt);
  const { value, done } = await lines.next();
  if (done) process.exit();
  return value;
}

const weight = Number(await ask("Weight in kg: "));
const height = Number(await ask("Height in m: "));
if (weight > 0 && height > 0) {
  const index = weight / (height * height);
  console.log(`Your index is ${index.toFixed(1)}`);
  if (index < 18.5) console.log("Below the usual range");
  else if (index < 25) console.log("Within the usual range");
  else if (index < 30) console.log("Above the usual range");
  else console.log("Far above the usual range");
  if (height > 3) console.log("Did you type centimetres?");
} else console.log("Both must be positive numbers.");
reader.close();
