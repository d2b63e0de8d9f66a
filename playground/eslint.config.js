import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import typescript from 'typescript-eslint';

export default defineConfig(js.configs.recommended, typescript.configs.strictTypeChecked, {
    languageOptions: { parserOptions: { project: 'tsconfig.json' } },
    rules: {
        // tsc knows better which names exist.
        'no-undef': 'off',
        '@typescript-eslint/no-require-imports': 'off',
        '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
        '@typescript-eslint/no-floating-promises': [
            'error',
            { allowForKnownSafeCalls: [{ from: 'package', package: 'node:test', name: ['test'] }] },
        ],
    },
});
