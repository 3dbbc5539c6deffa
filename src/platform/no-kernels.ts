/** By name, the kernels that the runtime has compiled ahead. For Cloudflare's workerd, the build writes a module that has them all. */
export const precompiled: Readonly<Record<string, WebAssembly.Module>> = {};
