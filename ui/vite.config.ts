import { svelte } from '@sveltejs/vite-plugin-svelte';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [svelte()],
  server: { host: '127.0.0.1', port: 14731, strictPort: true },
  build: {
    target: ['safari16', 'chrome110'],
    // The content security policy allows no data: URLs.
    assetsInlineLimit: 0,
    // The bundle is read from the binary, never downloaded.
    chunkSizeWarningLimit: 1000,
  },
});
