/** A place in a picture. Those of one `group` share a color, which for `'failed'` is red, and `null` is empty. */
export type PictureCell =
  | string
  | number
  | boolean
  | null
  | undefined
  | { readonly text?: string | number; readonly group?: string | number };

/**
 * What a module's `picture(state, params)` returns, for the page to draw: rows for a grid, a list, or a Map or an object for a list
 * with names.
 *
 * @example
 * export const picture = ({ board }): Picture => board.map((row) => row.map((piece) => ({ text: piece, group: piece })));
 */
export type Picture =
  | readonly (readonly PictureCell[])[]
  | readonly PictureCell[]
  | ReadonlyMap<unknown, PictureCell>
  | Readonly<Record<string, PictureCell>>;

/** The group that the page draws in the color of a refusal. */
export const FAILED = 'failed';
