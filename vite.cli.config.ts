import { chmodSync } from 'node:fs'
import { resolve } from 'node:path'
import { Readable } from 'node:stream'
import { build, defineConfig, type Rolldown } from 'vite'
import manifest from './package.json' with { type: 'json' }
import { CompiledChunks } from './src/cli/compiled-chunks.ts'

const OUT = 'out/cli'
const TARGET = 'node20.19'
const COMMON_JS = { format: 'cjs', entryFileNames: '[name].cjs' } as const
/** With all that it imports. A call from one chunk into another goes through a getter, and is not inlined. */
const ENGINE = /src[\\/]core[\\/](analysis[\\/]analyse|plan[\\/]read-plans)\.ts$/
const EXAMPLE = 'resources/examples/new-user-replaces-access.tfplan'

/** A small program that starts sooner for being built by itself. */
async function buildAlone(input: Record<string, string>, output?: Rolldown.OutputOptions): Promise<void> {
  const options = {
    ssr: true,
    target: TARGET,
    outDir: OUT,
    emptyOutDir: false,
    rolldownOptions: { input, output },
  }
  await build({ configFile: false, logLevel: 'warn', ssr: { noExternal: true }, build: options })
}

async function buildStarters(): Promise<void> {
  await buildAlone({ knockon: 'src/cli/launcher.ts' })
  await buildAlone({ 'state-thread': 'src/input/states/state-thread.ts' }, COMMON_JS)
  // npm does not always make a command executable: not in a global install from git.
  chmodSync(manifest.bin.knockon, 0o755)
}

/** Explains a plan, so that the functions which that needs are compiled. */
async function saveBytecode(): Promise<void> {
  const chunks = new CompiledChunks(resolve(OUT))
  const streams = { stdin: Readable.from([]), stdout: { write: () => true }, stderr: process.stderr, env: {} }
  for (const format of ['text', 'json']) {
    const status = await chunks.commands().runCommandLine(['explain', EXAMPLE, '--format', format], streams)
    if (status !== 0) throw new Error(`The built command cannot explain ${EXAMPLE}.`)
  }
  chunks.save()
}

export default defineConfig({
  plugins: [{ name: 'launcher', writeBundle: () => buildStarters().then(saveBytecode) }],
  define: { THREAD_EXTENSION: JSON.stringify('.cjs') },
  ssr: { noExternal: true, external: Object.keys(manifest.dependencies) },
  build: {
    ssr: true,
    target: TARGET,
    outDir: OUT,
    license: { fileName: 'licenses.md' },
    rolldownOptions: {
      input: { 'run-process': 'src/cli/run-process.ts', 'stack-thread': 'src/input/many/stack-thread.ts' },
      // Every chunk lies in out/cli, so that code finds the app's folder by one relative path.
      output: {
        ...COMMON_JS,
        codeSplitting: { groups: [{ name: 'engine', test: ENGINE }] },
        chunkFileNames: '[name]-[hash].cjs',
        dynamicImportInCjs: false,
      },
    },
  },
})
