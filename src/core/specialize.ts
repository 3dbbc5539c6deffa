// V8 tunes each function to the callees that it has seen, and gives up after about four. A loop shared
// by all problems would then run at half speed for each. So a long search gets its own copies of the
// few hot methods, compiled from their own source. No text of the user's goes into them.

type Method = (...args: never[]) => unknown;

/** Copies a function that uses nothing but `this`, its arguments and globals. */
export type CopyOf = <Original extends Method>(original: Original) => Original;

export interface Specializable {
  /** Replaces its hot functions with copies. */
  specialize?(copyOf: CopyOf): void;
}

/** About as long as it takes V8 to optimize a fresh copy of the loop. */
const HOT_STEPS = 200_000;
/** V8 builds a closure's constants into its code only if it is the only closure of its source. From here on, that repays a compilation. */
const LONG_STEPS = 8_000_000;
const MOST_REMEMBERED_SOURCES = 256;

const ANYTHING: object = /* @__PURE__ */ new Proxy({}, { get: () => ANYTHING });

const copiesByTree = new WeakMap<object, CompiledCopies>();
const copiesBySource = new Map<string, CompiledCopies>();
let sharers = 0;
let copies = 0;

/** Returns the method itself where code cannot be compiled, or a build tool has tied it to its module. */
function recompile(method: Method): Method {
  const member = /^function\b/.test(String(method)) ? `copy: ${method}` : method;
  // The number keeps V8 from recognizing the text, and sharing what it has learned after all.
  const compile = (): Method =>
    Object.values<Method>(new Function(`'use strict'; return { ${member} }; // ${copies++}`)())[0];
  try {
    try {
      compile().call(undefined, ANYTHING as never);
    } catch (error) {
      // With no `this`, a sound copy of a method fails at once, and for that reason.
      if (!(error instanceof TypeError)) return method;
    }
    return compile();
  } catch {
    return method;
  }
}

/** The copies for one set of callees. Many short searches of the same code add up to a long one. */
export class CompiledCopies {
  /** The steps that all its searches have taken. */
  private steps = 0;
  private searches = 0;
  private copies: Map<Method, Method> | undefined;

  /** Notes that a search begins in the shared code. Returns what it must call with its steps so far, now and then. */
  follow(cursor: Specializable, space: Specializable): (steps: number) => void {
    if (this.searches++ === 0) sharers++;
    let [reported, hasCopies, isAlone] = [0, false, this.searches === 1];
    const onSteps = (steps: number): void => {
      this.steps += steps - reported;
      reported = steps;
      if (!hasCopies && this.steps >= HOT_STEPS && sharers > 1) {
        hasCopies = true;
        this.giveCopies(cursor);
        this.giveCopies(space);
      }
      if (!isAlone && steps >= LONG_STEPS) {
        hasCopies = isAlone = true;
        new CompiledCopies().giveCopies(space);
      }
    };
    onSteps(0);
    return onSteps;
  }

  giveCopies(target: Specializable): void {
    this.copies ??= new Map();
    const { copies } = this;
    target.specialize?.((original) => {
      if (!copies.has(original)) copies.set(original, recompile(original));
      return copies.get(original) as typeof original;
    });
  }
}

export function compiledCopiesOf(tree: { readonly compiledCopies?: CompiledCopies }): CompiledCopies {
  if (tree.compiledCopies) return tree.compiledCopies;
  if (!copiesByTree.has(tree)) copiesByTree.set(tree, new CompiledCopies());
  return copiesByTree.get(tree) as CompiledCopies;
}

/** Closures of the same source are one callee to V8. Others that read alike only cost some speed. */
export function compiledCopiesFor(source: string): CompiledCopies {
  let compiledCopies = copiesBySource.get(source);
  if (compiledCopies) return compiledCopies;
  if (copiesBySource.size === MOST_REMEMBERED_SOURCES) copiesBySource.clear();
  compiledCopies = new CompiledCopies();
  copiesBySource.set(source, compiledCopies);
  return compiledCopies;
}
