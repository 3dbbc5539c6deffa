export interface Line {
  /** From 1. */
  readonly number: number;
  readonly text: string;
}

/** The lines that are not empty, whatever ends them. */
export function* linesOf(text: string): Generator<Line> {
  let number = 0;
  for (const [, line] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    if (line !== '') yield { number, text: line };
  }
}
