// A drill on one times table, chosen by the run's seed.

const FACTORS = [3, 7, 9];

export default async function drill(io) {
  const table = 2 + (io.seed() % 11);
  let right = 0;
  io.write(`The ${table} times table\n`);
  for (const factor of FACTORS) {
    io.write(`${factor} x ${table} = `);
    const answer = await io.readLine();
    if (answer === null) return 1;
    if (Number(answer) === factor * table) right++;
    else io.write(`No, ${factor * table}.\n`);
  }
  io.write(`${right} of ${FACTORS.length} right.\n`);
  return 0;
}
