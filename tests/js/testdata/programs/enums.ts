enum Color { Red, Green = 5, Blue }
enum Word { Yes = "yes", No = "no" }
const enum Flag { A = 1 << 0, B = 1 << 1, Both = A | B }
namespace Geometry { export const sides = 4; export function double(n: number) { return n * 2; } }
console.log(Color.Blue, Color[5], Color["Red"], Word.No, Flag.Both, Color, Object.values(Word), Geometry.double(Geometry.sides));
