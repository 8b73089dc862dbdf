// The conformance suite imports `fs.globSync`, which came with Node 22, and its server scenarios
// never call it. Loaded with `--import`, this lends the suite the name. Calling it is an error.

import { register } from 'node:module';
import { isMainThread } from 'node:worker_threads';

const FS_WITH_THE_NAME = `export * from 'node:fs';
export function globSync() { throw new Error('globSync needs Node 22'); }`;

export function resolve(specifier, context, next) {
  return specifier === 'fs' && context.parentURL.includes('/@modelcontextprotocol/conformance/')
    ? { url: `data:text/javascript,${encodeURIComponent(FS_WITH_THE_NAME)}`, shortCircuit: true }
    : next(specifier, context);
}

// Node loads this file a second time, on the thread that runs the hook.
if (isMainThread) register(import.meta.url);
