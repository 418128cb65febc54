import { createInterface } from "node:readline";

const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
async function ask(prompt) {
  process.stdout.write(prompt);
  const { value, done } = await lines.next();
  if (done) process.exit();
  return value;
}

const width = Number.parseInt(await ask("Width: "), 10);
const text = (await ask("Text: ")).trim();
if (width >= 5 && width <= 72) {
  const rows = [];
  let row = "";
  for (let word of text.split(/ +/)) {
    if (word.length > width) word = `${word.slice(0, width - 1)}~`;
    if (row === "") row = word;
    else if (row.length + 1 + word.length <= width) row += ` ${word}`;
    else {
      rows.push(row);
      row = word;
    }
  }
  rows.push(row);
  for (const each of rows.slice(0, 6)) console.log(`|${each.padEnd(width)}|`);
  if (rows.length > 6) console.log("The rest does not fit.");
} else console.log("Choose another width.");
reader.close();
