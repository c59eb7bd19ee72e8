// Adds up the numbers on the command line: morphc run sums.ts -- 3 4.5 10
const words = process.argv.slice(2);
const numbers = words.length > 0 ? words.map(Number) : [1, 2, 3, 4];

const bad = numbers.findIndex(Number.isNaN);
if (bad >= 0) {
  console.error(`'${words[bad]}' is not a number`);
  process.exit(2);
}

const sum = numbers.reduce((a, b) => a + b, 0);
console.log({ count: numbers.length, sum, mean: sum / numbers.length, largest: Math.max(...numbers) });
