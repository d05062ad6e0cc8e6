import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from './support/test'
import { PLATFORM, SEED, Workbench } from './workbench/workbench'

const window = Workbench.shared()

test('dependencies fold by module, and narrow to changes, a focus or a path', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  await window.show('Dependencies')
  const { page, nodes } = window
  const block = (name: string) => nodes.filter({ hasText: name })
  const everything = await nodes.count()
  await expect(block('terraform_data.principal')).toContainText('5 replaced')

  await page.getByRole('checkbox', { name: 'Changed only' }).check()
  await expect.poll(() => nodes.count()).toBeLessThan(everything)
  await page.getByRole('checkbox', { name: 'Changed only' }).uncheck()

  await window.block('terraform_data.principal').click()
  await window.button('Fold').click()
  await expect(block('terraform_data.membership')).toHaveCount(0)
  await window.button('Unfold').click()

  await window.button('Focus on the selection').click()
  await page.getByRole('combobox', { name: 'Direction' }).selectOption({ label: 'Downstream' })
  await expect(nodes).toHaveCount(2)
  await expect(block('terraform_data.membership')).toHaveCount(1)
  await page.getByRole('combobox', { name: 'Direction' }).selectOption({ label: 'Upstream' })
  await expect(block('random_uuid.identity')).toHaveCount(1)
  await expect(block('terraform_data.membership')).toHaveCount(0)
  await page.getByRole('combobox', { name: 'Depth' }).selectOption({ label: 'Depth 1' })
  await expect(block('data.local_file.identity')).toHaveCount(1)
  await window.button('Show everything').click()
  await expect(nodes).toHaveCount(everything)

  await window.block('data.local_file.identity').click()
  await expect(window.inspector).toContainText('Data source')
  await window.button('From here').click()
  await window.block('terraform_data.membership').click()
  await expect(window.inspector).toContainText('Resource')
  await window.button('To here').click()
  await expect(nodes).toHaveCount(3)
  await expect(block('terraform_data.principal')).toHaveCount(1)
})

test('a graph alone opens on its dependencies, and a plan with no replacement has them too', async () => {
  await window.open(`${SEED}/graph.dot`)
  await expect(window.page.getByRole('tab', { selected: true })).toHaveText('Dependencies')
  await expect(window.nodes.filter({ hasText: 'terraform_data.principal' })).toHaveCount(1)

  await window.open('cases/seed-destroy-plan/plan.tfplan')
  await window.show('Dependencies')
  await expect(window.nodes.filter({ hasText: 'destroyed' }).first()).toBeAttached()
})

test('the table is virtual, sorts and filters, and shares its selection', async () => {
  await window.open(`${PLATFORM}/plan.tfplan`)
  await window.show('Changes')
  const { page, rows } = window
  const table = page.getByRole('grid', { name: 'Changes' })
  expect(await rows.count()).toBeLessThan(Number(await table.getAttribute('aria-rowcount')) - 1)

  await page.getByRole('checkbox', { name: /^Replace/ }).check()
  await expect(table).toHaveAttribute('aria-rowcount', '23')
  await window.button('Address').click()
  await expect(rows.first()).toContainText('module.service["accounts"].null_resource.rollout')
  await window.button('Address').click()
  await expect(rows.first()).toContainText('terraform_data.database["orders"]')
  await page.getByRole('combobox', { name: 'Module' }).selectOption({ label: 'module.service' })
  await expect(table).toHaveAttribute('aria-rowcount', '21')
  await page.getByRole('combobox', { name: 'Type' }).selectOption({ label: 'null_resource' })
  await expect(rows).toHaveCount(9)

  await rows.filter({ hasText: '"checkout"' }).click()
  await expect(window.inspector).toContainText('module.service["checkout"].null_resource.rollout')
  for (const view of ['Causes', 'Dependencies'] as const) {
    await window.show(view)
    await expect(window.nodes.and(page.getByRole('option', { selected: true }))).toContainText(
      'null_resource.rollout',
    )
  }

  await window.show('Changes')
  await page.getByRole('searchbox', { name: 'Filter the changes' }).fill('no such thing')
  await window.button('Clear the filters').click()
  await expect(rows.first()).toBeVisible()
})

test('the table has drift and outputs', async () => {
  await window.open('cases/seed-local-file-drift/plan.tfplan')
  await window.show('Changes')
  await window.rows
    .filter({ hasText: /^.Drift/ })
    .first()
    .click()
  await expect(window.inspector).toContainText('since the last apply')

  await window.open('shapes/terraform/plan.tfplan')
  await window.show('Changes')
  await window.page.getByRole('checkbox', { name: /^Outputs/ }).check()
  await window.rows.first().click()
  await expect(window.inspector.getByRole('heading', { level: 2 })).toHaveText('Output')
})

async function save(path: string, ...choices: string[]) {
  await window.app.answerSaveDialog(path)
  await window.button('Export').click()
  for (const name of choices) await window.dialog.getByRole('radio', { name }).click()
  await window.button('Save…').click()
  await expect(window.page.getByText(/^Saved/)).toContainText(path.split('/').at(-1)!)
  return readFileSync(path)
}

test('every format is exported, with awkward keys as they are', async ({ scratch }) => {
  await window.open('cases/awkward-instance-keys/plan.tfplan')
  await window.goTo('null_resource.record 华东')
  const svg = String(await save(join(scratch, 'view.svg'), 'SVG'))
  expect(svg).toMatch(/<text[^>]*>[^<]*replaces 10 resources/)
  expect(svg).toContain('华东')

  const chain = String(await save(join(scratch, 'chain.dot'), 'Selected chain', 'DOT'))
  expect(chain).toMatch(/^digraph[^]*华东/)
  expect(chain).not.toContain('hello')
  expect(String(await save(join(scratch, 'all.mmd'), 'Everything', 'Mermaid'))).toContain('flowchart LR')
  expect(String(await save(join(scratch, 'view.pdf'), 'PDF', 'Dark'))).toMatch(/^%PDF/)
  expect((await save(join(scratch, 'view.png'), 'PNG')).toString('latin1', 1, 4)).toBe('PNG')

  await window.app.menu('Edit', 'Copy Picture')
  await expect(window.page.getByText('Copied the picture')).toBeVisible()
})

test('the export of the current view follows its folds', async ({ scratch }) => {
  await window.open(`${SEED}/plan.tfplan`)
  expect(String(await save(join(scratch, 'folded.svg'), 'SVG'))).not.toContain('analytics-user-02')
  await window.clickNode('terraform_data.principal', 2)
  await expect(window.nodes.filter({ hasText: 'terraform_data.principal' })).toHaveCount(5)
  expect(String(await save(join(scratch, 'unfolded.svg'), 'SVG'))).toContain('analytics-user-02')
})
