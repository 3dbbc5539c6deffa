// V8 tunes each function to the callees that it has seen, and gives up after about four. A loop shared
// by all problems would then run at half speed for each. So a long search gets its own copies of the
// few hot methods, compiled from their own source. No text of the user's goes into them.

type Method = (...args: never[]) => unknown;

/** Has methods that use nothing but `this`, their arguments and globals, and so can be copied. */
export interface Specializable {
  readonly hotMethods?: readonly string[];
}

const copiesByOwner = new WeakMap<object, Map<Method, Method>>();
let owners = 0;
let copies = 0;

/** Returns the method itself where code cannot be compiled, or a build tool has tied it to its module. */
function recompile(method: Method): Method {
  try {
    // The number keeps V8 from recognizing the text, and sharing what it has learned after all.
    const [copy] = Object.values<Method>(
      new Function(`'use strict'; return { ${method} }; // ${copies++}`)(),
    );
    try {
      copy.call(undefined);
    } catch (error) {
      // With no `this`, a sound copy fails at once, and for that reason.
      if (error instanceof TypeError) return copy;
    }
  } catch {}
  return method;
}

/** Notes that the shared code is about to see this owner's callees. */
export function noteOwner(owner: object): void {
  if (copiesByOwner.has(owner)) return;
  copiesByOwner.set(owner, new Map());
  owners++;
}

/** Gives an object the owner's copies of its hot methods, unless the owner has had the originals to itself. */
export function specialize(owner: object, target: Specializable): void {
  const own = copiesByOwner.get(owner);
  if (owners > 1 && own) giveCopies(own, target);
}

/** The same from the start, for a brief search that must not spoil what V8 has learned of a longer one. */
export function isolate(owner: object, target: Specializable): void {
  if (!copiesByOwner.has(owner)) copiesByOwner.set(owner, new Map());
  giveCopies(copiesByOwner.get(owner) as Map<Method, Method>, target);
}

function giveCopies(own: Map<Method, Method>, target: Specializable): void {
  for (const name of target.hotMethods ?? []) {
    const method: Method = Object.getPrototypeOf(target)[name];
    if (!own.has(method)) own.set(method, recompile(method));
    Reflect.set(target, name, own.get(method));
  }
}
