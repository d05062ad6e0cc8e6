import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { casePath } from '../testing/recorded-plans'
import { knockon } from '../testing/run-knockon'
import { temporaryFolder } from '../testing/working-directory'

async function exported(file, name, ...options) {
  const output = join(temporaryFolder(), name)
  const run = await knockon(['export', casePath('seed-group-members-reread', file), '-o', output, ...options])
  expect(run).toEqual({ status: 0, stdout: '', stderr: '' })
  return readFileSync(output, 'latin1')
}

it.each([
  ['why.svg', '<svg'],
  ['why.PNG', '\x89PNG'],
  ['why.pdf', '%PDF'],
  ['why.dot', 'digraph'],
  ['why.mmd', 'flowchart'],
])('writes %s in the format that its ending names', async (name, mark) => {
  expect((await exported('plan.tfplan', name)).slice(0, 500)).toContain(mark)
})

it('draws only the chain into an address', async () => {
  const address = 'module.warehouse_access["analytics-user-01"].terraform_data.principal'
  expect(await exported('plan.tfplan', 'all.dot')).toContain('membership')
  const chain = await exported('plan.tfplan', 'one.dot', '--address', address)
  expect(chain).toContain('principal')
  expect(chain).not.toContain('membership')
})

it('draws the dependencies of a graph file, which has no causes', async () => {
  expect(await exported('graph.dot', 'graph.mmd')).toContain('membership')
})
