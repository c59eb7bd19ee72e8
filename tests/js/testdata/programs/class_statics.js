class Config {
  static base = 2;
  static derived = this.base * 2;
  static table = [];
  static { for (var i = 0; i < 3; i++) Config.table.push(i * this.derived); }
  static describe() { return `${this.name} ${this.base}`; }
}
class Special extends Config { static describe() { return super.describe() + "*"; } }
console.log(Config.table.join(), Special.describe());
Config.base = 3;
console.log(Special.base);
Special.base = 4;
console.log(Config.describe(), Special.describe(), Config);
class Ids { static next = 1; static take() { return Ids.next++; } }
console.log(Ids.take(), Ids.take());
