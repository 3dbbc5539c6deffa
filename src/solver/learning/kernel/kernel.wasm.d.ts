/** kernel.as.ts, compiled by the build. */
export declare const base64: string;
