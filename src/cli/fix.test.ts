import { cpSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { casePath } from '../testing/recorded-plans'
import { knockon } from '../testing/run-knockon'
import {
  contentOf,
  needlessReplacements,
  runIn,
  temporaryFolder,
  writeFiles,
} from '../testing/working-directory'

it('prints a patch that git applies, and nothing else on standard output', async () => {
  const run = await knockon(['fix', casePath('seed-group-members-reread')])
  expect(run).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('modules/warehouse-access/main.tf:19'),
  })

  const folder = temporaryFolder()
  cpSync(casePath('seed-group-members-reread', 'after'), folder, { recursive: true })
  const line19 = () => readFileSync(join(folder, 'modules/warehouse-access/main.tf'), 'utf8').split('\n')[18]
  const before = line19()
  writeFiles(folder, { 'fix.patch': run.stdout })
  runIn(folder, 'git', 'apply', 'fix.patch')
  expect(line19()).not.toBe(before)
})

it.each(['terraform', 'tofu'])(
  'verifies a fix with %s, and leaves the directory as it was',
  async (binary) => {
    const { project, directory } = needlessReplacements(binary)
    const before = contentOf(project)
    const run = await knockon(['fix', directory, '--try', '--binary', binary])
    expect(run).toMatchObject({ status: 0, stdout: expect.stringMatching(/^3 replacements → 0, verified\n/) })
    expect(contentOf(project)).toEqual(before)
  },
)
