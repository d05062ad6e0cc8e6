import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs'
import { networkInterfaces, tmpdir } from 'node:os'
import { join, resolve } from 'node:path'
import { brotliCompressSync } from 'node:zlib'
import { Command } from 'commander'
import { storedProvider, typesOfProvider } from '../../src/core/providers/load-schemas'
import {
  DERIVED_PROVIDERS,
  FLAG,
  type StoredAttribute,
  type StoredBlock,
  type StoredProvider,
} from '../../src/core/providers/stored-schema'
import { Plugin } from './plugin'
import { TypeProbe } from './probes'
import { sample } from './samples'
import { fieldsOf, flatten, isArgument, type Field, type Flag, type JsonProvider } from './schema'
import { startStandIn, type StandIn } from './stand-in'

/** A few schemas repeat themselves into tens of thousands of fields, and one plan of them takes seconds. */
const isHuge = (fields: readonly Field[]): boolean => flatten(fields).length > 1000
const DEPTH_OF_HUGE_TYPES = 3

function stored(fields: readonly Field[], depth: number): StoredBlock {
  const entries = fields.map((field): [string, StoredAttribute] => {
    const letters = (Object.keys(FLAG) as Flag[]).flatMap((flag) => (field.flags.has(flag) ? FLAG[flag] : []))
    const keepsParts =
      field.path.length < depth || flatten(field.fields).some(({ flags }) => flags.has('sensitive'))
    const hasParts = field.fields.length > 0 && keepsParts
    return [field.name, hasParts ? [letters.join(''), stored(field.fields, depth)] : letters.join('')]
  })
  return Object.fromEntries(entries)
}

const storedType = (fields: readonly Field[]): StoredBlock =>
  stored(fields, isHuge(fields) ? DEPTH_OF_HUGE_TYPES : Infinity)

/** Installs the provider from the mirror into an empty folder, and has Terraform read its schema. */
function install(
  name: string,
  mirror: string,
  directory: string,
): { binary: string; version: string; schema: JsonProvider } {
  const terraform = (...args: string[]): string =>
    execFileSync('terraform', args, {
      cwd: directory,
      encoding: 'utf8',
      maxBuffer: Infinity,
      env: { ...process.env, CHECKPOINT_DISABLE: '1' },
    })
  writeFileSync(join(directory, 'main.tf'), `provider "${name}" {}\n`)
  terraform('init', `-plugin-dir=${mirror}`)
  const schemas = JSON.parse(terraform('providers', 'schema', '-json')).provider_schemas
  const [[source, schema] = []] = Object.entries<JsonProvider>(schemas)
  const only = (folder: string): string =>
    readdirSync(folder).find((entry) => /^(\d|terraform-provider-|\w+_\w+$)/.test(entry)) ?? ''
  const installed = join(directory, '.terraform/providers', source ?? '')
  const version = only(installed)
  const platform = join(installed, version, only(join(installed, version)))
  if (!schema) throw new Error(`Terraform gave no schema for ${name}.`)
  return { binary: join(platform, only(platform)), version, schema }
}

async function derive(
  name: string,
  mirror: string,
  scratch: string,
  standIn: StandIn,
  only?: RegExp,
): Promise<void> {
  const { binary, version, schema } = install(name, mirror, mkdtempSync(join(scratch, name)))
  const blank = sample(fieldsOf(schema.provider.block), ({ path }) =>
    path.join() === 'features' ? 0 : 'absent',
  )
  const plugin = new Plugin(binary, { ...blank, ...standIn.settings[name] }, standIn.env)
  if (only && storedProvider(name).version !== version)
    throw new Error(`The table of ${name} is not of version ${version}. Derive all of it.`)
  const types: Record<string, StoredBlock> = only ? { ...typesOfProvider(name) } : {}
  const counts = { arguments: 0, forces: 0, inPlace: 0 }
  try {
    for (const [type, { block }] of Object.entries(schema.resource_schemas ?? {})) {
      if (only && !only.test(type)) continue
      const fields = fieldsOf(block)
      if (process.stderr.isTTY) console.error(type)
      if (!isHuge(fields)) await new TypeProbe(plugin, type, fields).run()
      types[type] = storedType(fields)
      for (const { flags } of fields.filter((field) => isArgument(field) && field.name !== 'timeouts')) {
        counts.arguments++
        if (flags.has('forces')) counts.forces++
        if (flags.has('inPlace')) counts.inPlace++
      }
    }
  } finally {
    plugin.stop()
  }
  console.log(
    `${name} ${version}: ${counts.arguments} arguments and blocks; ${counts.forces} force, ${counts.inPlace} change in place; started ${plugin.starts} times`,
  )
  for (const [type, { block }] of Object.entries(schema.data_source_schemas ?? {})) {
    types[`data.${type}`] = storedType(fieldsOf(block))
  }
  const file: StoredProvider = {
    provider: name,
    version,
    types: brotliCompressSync(JSON.stringify(types)).toString('base64'),
  }
  writeFileSync(`resources/providers/${name}.json`, `${JSON.stringify(file, null, 2)}\n`)
}

await new Command('npm run providers --')
  .description('Asks real providers about their types, and writes the answers to resources/providers.')
  .argument('<mirror>', 'a filesystem mirror that holds the providers')
  .argument('[providers...]', 'which to ask', DERIVED_PROVIDERS)
  .option(
    '--only <pattern>',
    'ask again about the matching types alone, and keep the other answers',
    (text) => new RegExp(text),
  )
  .action(async (mirror: string, names: string[], { only }: { only?: RegExp }, command: Command) => {
    if (
      Object.values(networkInterfaces()).some((addresses) => addresses?.some(({ internal }) => !internal))
    ) {
      command.error(
        'Providers call their clouds while they plan. Run this without a network: see docs/providers.md.',
      )
    }
    const scratch = mkdtempSync(join(tmpdir(), 'knockon-'))
    const standIn = await startStandIn(scratch)
    try {
      for (const name of names) await derive(name, resolve(mirror), scratch, standIn, only)
    } finally {
      standIn.close()
      rmSync(scratch, { recursive: true })
    }
  })
  .parseAsync()
