export interface LoadedModule {
  readonly exports: Record<string, unknown>;
  /** Runs the module's code for some params. `sources` has the other files that it has used. `unseenReads` says why it may lack some. */
  build<Built>(
    params: string | undefined,
    run: () => Promise<Built>,
  ): Promise<{ built: Built; sources: string[] | undefined; unseenReads?: string }>;
}
