let forward = "", backward = "";
for (let i = 0; i < 100000; i++) { forward += i % 10; backward = (i % 7) + backward; }
const both = forward + backward + forward;
console.log(both.length, both.slice(99995, 100005), both.lastIndexOf("789"), both.slice(10, 50) === forward.slice(20, 60));
