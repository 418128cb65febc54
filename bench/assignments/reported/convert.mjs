import { createInterface } from "node:readline";

const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
async function ask(prompt) {
  process.stdout.write(prompt);
  const { value, done } = await lines.next();
  if (done) process.exit();
  return value;
}

let count = 0;
for (;;) {
  const unit = (await ask("From (c)elsius, (f)ahrenheit or (q)uit? ")).trim().toLowerCase();
  if (unit === "q") break;
  if (unit !== "c" && unit !== "f") {
    console.log("Unknown unit.");
    continue;
  }
  const degrees = Number(await ask("Degrees: "));
  const celsius = unit === "c" ? degrees : ((degrees - 32) * 5) / 9;
  if (Number.isNaN(celsius) || celsius < -273.15) {
    console.log("Impossible temperature.");
    continue;
  }
  count += 1;
  console.log(unit === "c" ? (degrees * 1.8 + 32).toFixed(1) : celsius.toFixed(1));
  if (celsius <= 0) console.log("Water freezes.");
  else if (celsius >= 100) console.log("Water boils.");
}
console.log(`${count} converted`);
reader.close();
