import type { Recipe } from '../../core/protocol.js';

/**
 * What `fromModule` returns. It starts to load as soon as the caller's code has run, unless a verb has taken its recipe by then,
 * to build it on another thread. In that case it loads here only if it is awaited too.
 */
export class PendingModule<Loaded> extends Promise<Loaded> {
  private readonly recipe: Recipe<unknown>;
  private load: (() => void) | undefined;
  private isTaken = false;

  /** The promises that `then` makes are plain ones. */
  static override get [Symbol.species](): PromiseConstructor {
    return Promise;
  }

  constructor(recipe: Recipe<unknown>, load: () => Promise<Loaded>) {
    let settle: (loading: Promise<Loaded>) => void;
    super((resolve) => {
      settle = resolve;
    });
    this.recipe = recipe;
    this.load = () => {
      this.load = undefined;
      settle(load());
    };
    queueMicrotask(() => this.isTaken || this.load?.());
  }

  takeRecipe(): Recipe<unknown> {
    this.isTaken = true;
    return this.recipe;
  }

  // biome-ignore lint/suspicious/noThenProperty: this is a promise, and `await` must start the loading.
  override then<Fulfilled = Loaded, Rejected = never>(
    onFulfilled?: ((loaded: Loaded) => Fulfilled | PromiseLike<Fulfilled>) | null,
    onRejected?: ((reason: unknown) => Rejected | PromiseLike<Rejected>) | null,
  ): Promise<Fulfilled | Rejected> {
    this.load?.();
    return super.then(onFulfilled, onRejected);
  }
}
