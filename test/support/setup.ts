import fc from 'fast-check';

// Every command that a test starts would read these certificates first, and none needs them.
delete process.env.NODE_EXTRA_CA_CERTS;

fc.configureGlobal({ seed: Number(process.env.TREMAUX_SEED ?? 1882) });
