export interface Payment {
  from: string;
  to: string;
  cents: number;
}

export class Overdrawn extends Error {}

export class Account {
  #cents: number;

  constructor(readonly name: string, cents = 0) {
    this.#cents = cents;
  }

  get balance(): number {
    return this.#cents;
  }

  pay(to: Account, cents: number): void {
    if (cents > this.#cents) throw new Overdrawn(`${this.name} is ${cents - this.#cents} cents short`);
    this.#cents -= cents;
    to.#cents += cents;
  }
}
