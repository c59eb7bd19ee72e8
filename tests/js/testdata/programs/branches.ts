function grade(n: number) { if (n > 8) return "high"; else if (n > 4) return "middle"; else if (n) return "low"; return "none"; }
console.log([9, 5, 1, 0, NaN].map(grade).join());
function pick(v: unknown) {
  let out = "";
  switch (v) {
    case 1: out += "one ";
    case "1": out += "text "; break;
    default: out += "other ";
    case null: { out += "null "; break; }
    case NaN: out += "never";
  }
  return out;
}
console.log([1, "1", null, undefined, NaN].map(pick).join("|"));
const probe = (n: number) => (console.log("case", n), n);
switch (2) { case probe(1): case probe(2): case probe(3): console.log("in"); }
switch (true) { case 1 > 2: console.log("no"); break; case 2 > 1: console.log("yes"); }
