import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import {
  casePath,
  versionNames,
  versionPassphrase,
  versionPath,
  versionSecrets,
} from '../testing/recorded-plans'
import { knockon } from '../testing/run-knockon'
import { temporaryFolder } from '../testing/working-directory'

const plansIn = (folder) =>
  readdirSync(folder).flatMap((name) => (name.startsWith('plan.') ? join(folder, name) : []))

const PLANS = [
  ...plansIn(casePath('sensitive-value-on-unknown-path', '.')).map((plan) => ({
    plan,
    secrets: ['CANARY'],
    env: {},
  })),
  ...versionNames('secrets.txt').flatMap((name) =>
    plansIn(versionPath(name, '.')).map((plan) => ({
      plan,
      secrets: versionSecrets(name),
      env: { KNOCKON_PASSPHRASE: versionPassphrase(name) },
    })),
  ),
].map((entry) => ({ ...entry, name: entry.plan.split('/').slice(-2).join('/') }))

// PNG and PDF are painted from the same shapes as SVG, and their bytes would not show a secret.
const PICTURES = [
  ['svg', 'causes'],
  ['dot', 'dependencies'],
  ['mmd', 'causes'],
]

it.each(PLANS)('shows no secret of $name in any report or picture', async ({ plan, secrets, env }) => {
  const shown = []
  const run = async (...args) => {
    const { status, stdout, stderr } = await knockon(args, { env })
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
    shown.push(stdout)
  }
  for (const format of ['text', 'json', 'markdown']) {
    await run('explain', plan, '--format', format)
    await run('explain', plan, '--format', format, '--show-values')
  }
  const folder = temporaryFolder()
  for (const [ending, view] of PICTURES) {
    const file = join(folder, `picture.${ending}`)
    await run('export', plan, '--view', view, '-o', file)
    shown.push(readFileSync(file, 'utf8'))
  }
  // Markdown escapes punctuation, which would disguise a secret.
  const text = shown.join('\n').replaceAll('\\', '')
  expect(secrets.filter((secret) => text.includes(secret.replaceAll('\\', '')))).toEqual([])
})
