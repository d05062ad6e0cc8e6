import { defineConfig } from 'vite'
import manifest from './package.json' with { type: 'json' }

export default defineConfig({
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: 'src/cli/knockon.ts',
    target: 'node20.19',
    outDir: 'out/cli',
    // Chunks stay two folders deep, like the sources, so that `../../resources` is right in both.
    rolldownOptions: { output: { chunkFileNames: '[name]-[hash].js' } },
  },
})
