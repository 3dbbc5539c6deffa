/** kernel.as.ts, compiled by the build. */
export declare const binary: { readonly name: string; readonly base64: string };
