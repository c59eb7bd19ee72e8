console.log(v, typeof early, early());
var v = 1, v;
function early() { return typeof v; }
function scoped(x) { var x; if (x) { var y = x; } for (var i = 0; i < 3; i++); return [x, y, i].join(); }
console.log(v, scoped(0), scoped(2));
const shared = [];
for (var k = 0; k < 3; k++) shared.push(() => k);
console.log(shared.map((f) => f()).join());
