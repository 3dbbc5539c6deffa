import fc from 'fast-check';

fc.configureGlobal({ seed: Number(process.env.TREMAUX_SEED ?? 1882) });
