/** Whether a text could be the start of valid JSON: it is valid, or its only fault is where it ends. */
function couldGoOn(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch (error) {
    const { message } = error as Error;
    return message.includes('end of JSON') || Number(/at position (\d+)/.exec(message)?.[1]) >= text.length;
  }
}

/** `JSON.parse` gives no position for some faults, so this finds the first line that cannot be right, by halving. */
export function lineOfJsonFault(text: string): number {
  const lines = text.trimEnd().split('\n');
  let [good, bad] = [0, lines.length];
  while (bad - good > 1) {
    const middle = (good + bad) >> 1;
    if (couldGoOn(`${lines.slice(0, middle).join('\n')}\n`)) good = middle;
    else bad = middle;
  }
  return bad;
}
