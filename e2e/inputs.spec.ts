import { readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { versionPassphrase } from '../src/testing/recorded-plans'
import { expect, fixture, test } from './support/test'
import { PLATFORM, SEED, Workbench } from './workbench/workbench'

const window = Workbench.shared()
const textOf = (name: string) => readFileSync(fixture(name), 'utf8')

test('the welcome screen has the two commands, examples and recent plans', async () => {
  const { page } = window
  await expect(page.getByRole('region', { name: 'Make a plan' })).toContainText(
    /terraform plan -out=.*terraform show -json/,
  )
  await page.getByRole('region', { name: 'Examples' }).getByRole('button', { name: 'One new user' }).click()
  await expect(window.options('Causes')).toHaveCount(1)
  await window.close()
  await page.getByRole('list', { name: 'Recent plans' }).getByRole('button').click()
  await expect(window.options('Causes')).toHaveCount(1)
})

test('a dropped file opens, and is then in Open Recent', async () => {
  await window.close()
  const path = fixture(`${PLATFORM}/plan.tfplan`)
  const devtools = await window.page.context().newCDPSession(window.page)
  const drag = { x: 600, y: 300, data: { items: [], files: [path], dragOperationsMask: 1 } }
  await devtools.send('Input.dispatchDragEvent', { type: 'dragEnter', ...drag })
  await devtools.send('Input.dispatchDragEvent', { type: 'dragOver', ...drag })
  await expect(window.page.getByText('Drop to open')).toBeVisible()
  await devtools.send('Input.dispatchDragEvent', { type: 'drop', ...drag })
  await expect(window.headline).toContainText('22 resources')

  await window.close()
  await window.app.menu('File', 'Open Recent', path)
  await expect(window.headline).toContainText('22 resources')
})

test('pasted text is linked by inference, and its values are withheld until asked for', async () => {
  await window.paste(textOf(`${SEED}/plan.txt`))
  await expect(window.headline).toContainText('10 resources')
  await window.button('Legend').click()
  await expect(window.page.getByRole('dialog', { name: 'Legend' })).toContainText('inferred')
  await window.page.keyboard.press('Escape')
  await window.goTo('analytics-user-01 membership')
  await expect(window.inspector.getByRole('list', { name: 'Chain' })).toContainText(
    /identity.*principal.*inferred/,
  )

  await window.inspect('Diff')
  const oldValues = window.inspector
    .getByRole('region', { name: 'Attributes' })
    .locator('[data-mark=removed]')
  await expect(oldValues).toHaveCount(0)
  await window.button('Reveal values').click()
  await expect(oldValues.first()).toContainText(/"[\da-f-]{36}"/)
  await window.button('Hide values').click()
  await expect(oldValues).toHaveCount(0)
})

test('plan JSON says what would make it exact, and takes a graph and sources', async () => {
  await window.open(`${SEED}/plan.json`)
  await expect(window.inspector).not.toContainText('main.tf:19')
  await window.app.answerOpenDialog(fixture(`${SEED}/after`))
  await window.button('Add sources…').click()
  await expect(window.inspector).toContainText('main.tf:19')

  await window.open(`${SEED}/plan.txt`)
  await window.show('Dependencies')
  await window.app.answerOpenDialog(fixture(`${SEED}/graph.dot`))
  await window.button('Add graph…').last().click()
  await expect(window.nodes.filter({ hasText: 'data.local_file.roster' })).toHaveCount(1)
})

test('an encrypted plan asks for its passphrase, again after a wrong one', async () => {
  await window.choose(fixture('versions/tofu-1.11.5-encrypted/plan.tfplan'))
  const field = window.dialog.getByLabel('Passphrase')
  await field.fill('not this one')
  await field.press('Enter')
  await expect(field).toHaveValue('')
  await field.fill(versionPassphrase('tofu-1.11.5-encrypted')!)
  await field.press('Enter')
  await expect(window.page.getByRole('banner')).toContainText('OpenTofu 1.11.5')
})

test('several plans in one log stay apart, and are summed', async () => {
  const unit = (name: string, text: string) =>
    text.replace(/^/gm, `14:57:21.198 STDOUT [${name}] terraform: `)
  await window.paste(
    [unit('access', textOf(`${SEED}/plan.txt`)), unit('platform', textOf(`${PLATFORM}/plan.txt`))].join('\n'),
  )
  await expect(window.headline).toContainText('2 plans, with 32 replacements')
  await window.show('Causes')
  await expect(window.headline).toContainText('22 resources')
  await expect(window.page.locator('.plan-switcher')).toContainText(/All 2 plans.*±32/)
  await window.page.getByRole('combobox', { name: 'Plan' }).selectOption({ label: 'access · 10 replaced' })
  await expect(window.headline).toContainText('10 resources')
})

test('each kind of plan is labelled for what it is', async () => {
  const kinds = {
    'Destroy plan': 'cases/seed-destroy-plan/plan.tfplan',
    Targeted: 'cases/seed-target-plan/plan.tfplan',
    'Refresh-only': 'shapes/terraform/refresh-only.tfplan',
    Empty: 'shapes/terraform/empty.tfplan',
    Errored: 'versions/terraform-1.15.5-errored/plan.tfplan',
  }
  for (const [label, file] of Object.entries(kinds)) {
    await window.open(file)
    await expect(window.page.locator('.headline')).toContainText(label)
  }
  await expect(window.page.locator('main')).not.toContainText(/no changes|changes nothing/i)
})

test('a file that is no plan is told what it is, and the open plan stays', async ({ scratch }) => {
  await window.open(`${SEED}/plan.tfplan`)
  const state = join(scratch, 'terraform.tfstate')
  writeFileSync(
    state,
    JSON.stringify({ version: 4, terraform_version: '1.9.0', serial: 1, lineage: 'a', resources: [] }),
  )
  await window.app.answerOpenDialog(state)
  await window.app.menu('File', 'Open Plan…')
  await expect(window.dialog.getByRole('alert')).toContainText('state')
  await window.button('OK').click()
  await window.options('Effects').first().click()
  await expect(window.inspector).toContainText('Why it is replaced')
})
