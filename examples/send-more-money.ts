// SEND + MORE = MONEY, where each letter is a different digit.
//   tremaux list examples/send-more-money.ts
import { Model } from 'tremaux';

export default new Model((m) => {
  const digit = m.record([...'SENDMORY'], () => m.int(0, 9));
  const numberOf = (word: string) =>
    m.sum([...word].map((letter, place) => digit[letter].times(10 ** (word.length - 1 - place))));
  const [send, more, money] = ['SEND', 'MORE', 'MONEY'].map(numberOf);

  m.allDifferent(Object.values(digit));
  m.require([digit.S.ne(0), digit.M.ne(0), send.plus(more).eq(money)]);
  return { send, more, money };
});
