// The program ends when no timer is pending.
let left = 3;
const ticker = setInterval(() => {
  console.log(left > 0 ? `${left}...` : "Lift off!");
  if (left-- === 0) clearInterval(ticker);
}, 100);
