import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['**/node_modules/', '**/.venv/'] },
  js.configs.recommended,
  { files: ['**/*.mjs', 'scripts/screenshots'], languageOptions: { globals: globals.node } },
];
