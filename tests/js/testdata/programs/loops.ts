let out = "";
for (let i = 0, j = 5; i < j; i++, j--) out += `${i}${j} `;
let n = 0;
do out += n; while (++n < 3);
do { out += "once"; continue; } while (false);
while (true) if (--n < 0) break;
for (;;) { if (++n > 1) break; }
for (let x = 0; x < 1; x += 0.25) out += ` ${x}`;
console.log(out, n);
const growing = [1];
for (const v of growing) if (v < 4) growing.push(v + 1);
console.log(growing);
