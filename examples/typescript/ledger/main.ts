// A program of several modules: morphc build main.ts -o ledger
import { Account, Overdrawn, type Payment } from "./account";
import { table } from "./table";

const payments: Payment[] = JSON.parse(`[
  { "from": "bank", "to": "shop", "cents": 25000 },
  { "from": "shop", "to": "farm", "cents": 9950 },
  { "from": "farm", "to": "shop", "cents": 12000 }
]`);

const accounts = new Map([["bank", new Account("bank", 100000)]]);

function account(name: string): Account {
  if (!accounts.has(name)) accounts.set(name, new Account(name));
  return accounts.get(name)!;
}

for (const { from, to, cents } of payments) {
  try {
    account(from).pay(account(to), cents);
  } catch (error) {
    if (!(error instanceof Overdrawn)) throw error;
    console.log(`Refused: ${error.message}`);
  }
}

const richestFirst = [...accounts.values()].sort((a, b) => b.balance - a.balance);
console.log(table(richestFirst.map((a) => [a.name, (a.balance / 100).toFixed(2)])));
