// The library's options as the command's flags, for advice in messages.
import { asOption, reword, type Wording } from '../core/doubt.js';

/** These belong to a verb. Any other option that a failure names was given by a module's own code, and is no flag. */
const VERB_OPTIONS = ['maxDepth', 'checkpoint'];

export const kebab = (name: string): string => name.replace(/[A-Z]/g, '-$&').toLowerCase();

export const asFlag: Wording = ({ option, value }) => {
  const flag = option === 'format' ? '--input-format' : `--${value === false ? 'no-' : ''}${kebab(option)}`;
  if (value === undefined || typeof value === 'boolean') return flag;
  const text = value === '\t' ? 'tab' : String(value);
  return `${flag} ${/^[\w.,-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`}`;
};

export const asFlagOfModule: Wording = (setting) =>
  (VERB_OPTIONS.includes(setting.option) ? asFlag : asOption)(setting);

/** Throws an error again, with its advice in other terms. */
export const rethrowWith =
  (wording: Wording) =>
  (error: unknown): never => {
    if (error instanceof Error) error.message = reword(error.message, Reflect.get(error, 'doubt'), wording);
    throw error;
  };
