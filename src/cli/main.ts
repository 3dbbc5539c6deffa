#!/usr/bin/env node
// From version 22.8, Node can keep the code that it compiles for the next run. It must be told before that code is loaded.
import module from 'node:module';

(module as { enableCompileCache?(): void }).enableCompileCache?.();
await (await import('./command.js')).main();
