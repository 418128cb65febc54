import { createInterface } from "node:readline";

const reader = createInterface({ input: process.stdin });
const lines = reader[Symbol.asyncIterator]();
async function ask(prompt) {
  process.stdout.write(prompt);
  const { value, done } = await lines.next();
  if (done) process.exit();
  return value;
}

function minutesOf(time) {
  const [hours, minutes] = time.split(":").map(Number);
  return hours < 24 && minutes < 60 ? hours * 60 + minutes : Number.NaN;
}
const arrived = minutesOf(await ask("Arrived (HH:MM): "));
const left = minutesOf(await ask("Left (HH:MM): "));
const resident = (await ask("Resident (y/n)? ")).toLowerCase() === "y";
let stay = left - arrived;
if (stay < 0) stay += 1440;
if (Number.isNaN(stay)) console.log("That is not a time.");
else if (stay <= 15) console.log("Short stays are free.");
else {
  let fee = Math.min(Math.ceil(stay / 60) * 2.5, 18);
  if (resident) fee = fee / 2;
  console.log(`${stay} minutes cost ${fee.toFixed(2)}`);
}
reader.close();
