const start = Date.now();
console.log(Number.isInteger(start), start > 1.6e12);
while (Date.now() - start < 3);
console.log(Date.now() - start >= 3);
