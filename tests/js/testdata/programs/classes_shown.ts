class Animal { legs = 4; sound?: string; constructor(public name: string) {} speak() { return this.sound ?? "..."; } static create() { return new this("made"); } }
class Bird extends Animal { legs = 2; constructor(name: string) { super(name); this.sound = "tweet"; } speak() { return super.speak() + "!"; } }
const bird = new Bird("b");
console.log(bird, Bird.create(), Animal, Bird, class {}, bird.speak(), Object.keys(bird), "speak" in bird, bird.constructor === Bird);
bird.speak = () => "own";
console.log(bird.speak(), new Bird("c").speak());
