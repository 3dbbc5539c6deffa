// Stored files know this module by its text, so never change it.
import { Model } from 'tremaux';

export default ({ days, hasPredicate }) =>
  new Model((m) => {
    const rota = m.grid(days, 2, () => m.choice(['Ada', 'Bo', 'Cy']));
    for (const day of rota) m.allDifferent(day);
    if (hasPredicate) m.predicate([rota[0][0], rota[1][0]], (first, second) => first !== second);
    m.minimize(m.max(['Ada', 'Bo', 'Cy'].map((person) => m.count(rota.flat(), person))));
    return rota;
  });
