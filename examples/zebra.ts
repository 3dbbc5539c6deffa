// The zebra puzzle (Life International, 1962). Each variable is the number of a house.
//   tremaux list examples/zebra.ts
import { type Int, Model } from 'tremaux';

export default new Model((m) => {
  function housesOf<const Name extends string>(...names: Name[]) {
    const houses = m.record(names, () => m.int(1, 5));
    m.allDifferent(Object.values<Int>(houses));
    return houses;
  }
  const color = housesOf('red', 'green', 'ivory', 'yellow', 'blue');
  const person = housesOf('Englishman', 'Spaniard', 'Ukrainian', 'Norwegian', 'Japanese');
  const pet = housesOf('dog', 'snails', 'fox', 'horse', 'zebra');
  const drink = housesOf('coffee', 'tea', 'milk', 'juice', 'water');
  const smoke = housesOf('oldGold', 'kools', 'chesterfields', 'luckyStrike', 'parliaments');
  const nextTo = (a: Int, b: Int) => a.minus(b).abs().eq(1);

  m.require([
    person.Englishman.eq(color.red),
    person.Spaniard.eq(pet.dog),
    drink.coffee.eq(color.green),
    person.Ukrainian.eq(drink.tea),
    color.green.eq(color.ivory.plus(1)),
    smoke.oldGold.eq(pet.snails),
    smoke.kools.eq(color.yellow),
    drink.milk.eq(3),
    person.Norwegian.eq(1),
    nextTo(smoke.chesterfields, pet.fox),
    nextTo(smoke.kools, pet.horse),
    smoke.luckyStrike.eq(drink.juice),
    person.Japanese.eq(smoke.parliaments),
    nextTo(person.Norwegian, color.blue),
  ]);
  return { ...person, zebra: pet.zebra, water: drink.water };
});
