// Two dice that add up to 7. The cost is their product.
import { Model } from 'tremaux';

export default new Model((m) => {
  const [red, blue] = m.array(2, () => m.int(1, 6));
  m.require(red.plus(blue).eq(7));
  m.minimize(red.times(blue));
  return { red, blue };
});
