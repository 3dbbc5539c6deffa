// The library's options as the form's controls, for advice in messages.
import type { Wording } from '../../core/doubt.js';

const CONTROLS = new Map([
  ['format', 'Format'],
  ['header', 'First row'],
  ['columns', 'Columns'],
  ['separator', 'Separator'],
  ['names', 'Names from'],
  ['size', 'Size'],
  ['speed', 'Speed'],
  ['ignore', 'Ignore'],
  ['undirected', 'Edges'],
]);

/** How the lists spell the values that are not text. */
const CHOICES = new Map([
  ['header true', 'a header'],
  ['header false', 'an edge'],
  ['undirected true', 'go both ways'],
  ['separator \t', 'tab'],
]);

export const asControl: Wording = ({ option, value }) => {
  const control = CONTROLS.get(option);
  return (
    control && `“${control}${value === undefined ? '' : `: ${CHOICES.get(`${option} ${value}`) ?? value}`}”`
  );
};
