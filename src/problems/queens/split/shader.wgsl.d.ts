/** shader.wgsl, made a module by the build. */
export declare const source: string;
