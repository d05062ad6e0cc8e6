import { expect, test } from '@playwright/test'
import { PLATFORM, SEED, Workbench } from './workbench/workbench'

const window = Workbench.shared()
const PRINCIPAL = 'module.warehouse_access["analytics-user-01"].terraform_data.principal'

test('a plan opens on the answer: one new notebook, the depends_on at line 19, ten replacements', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  const { page, inspector } = window
  await expect(window.headline).toHaveText(/1 cause replaces 10 resources.*avoidable/)
  await expect(window.options('Causes')).toHaveText([
    /notebook\["forecasting-user-07"\]10 replaced 10 avoidable/,
  ])
  await expect(window.options('Causes')).toHaveAttribute('aria-selected', 'true')
  await expect(page.getByRole('region', { name: 'What happened' })).toContainText(
    /depends_on.*main\.tf:19.*Fix/,
  )

  const wait = inspector
    .getByRole('list', { name: 'Chain' })
    .getByRole('listitem')
    .filter({ hasText: 'main.tf:19' })
  await expect(wait.locator('.source [data-token=property]')).toHaveText('depends_on')
  await expect(inspector.getByRole('region', { name: 'How to avoid it' })).toContainText(
    'should save 10 replacements',
  )

  await expect(window.nodes.filter({ hasText: '5 read during apply' })).toHaveCount(1)
  await expect(window.nodes.filter({ hasText: '5 replaced' })).toHaveCount(2)
  await expect(page.getByRole('list', { name: 'Legend' })).toContainText(/unknown value.*wait/)
  const { zoom, nodes } = await window.view()
  expect(zoom).toBeGreaterThanOrEqual(0.7)
  expect(nodes.every(({ inView }) => inView)).toBe(true)
})

test('the warehouse resize beside it is innocent, and says why', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  await window.button(/^Changes that replace nothing/).click()
  await window.options('Changes that replace nothing').filter({ hasText: 'updated' }).click()
  await expect(window.inspector).toContainText('terraform_data.warehouse')
  await expect(window.inspector.getByRole('region', { name: 'Why it replaces nothing' })).toBeVisible()
})

test('the inspector has the diff, the order and the knock-on, and copies the address and the explanation', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  const { inspector, app } = window
  await window.goTo(PRINCIPAL)
  const forcing = inspector.getByRole('region', { name: 'Attributes' }).getByRole('listitem').first()
  await expect(forcing).toContainText(/forces replacement.*\(known after apply\)/)
  await expect(inspector.getByRole('region', { name: 'Recomputed as a result' })).toContainText('id')
  await expect(inspector).toContainText('destroyed first')
  await expect(inspector.getByRole('region', { name: 'Replaces in turn' })).toContainText('membership')

  await window.button('Copy the address').click()
  await expect.poll(() => app.clipboardText()).toBe(PRINCIPAL)
  await window.button('Copy the explanation as Markdown').click()
  await expect.poll(() => app.clipboardText()).toMatch(/^### Why `module.*\n\n1\. [^]*main\.tf:19/)

  await window.open('cases/create-before-destroy-inherited/plan.tfplan')
  await window.goTo('launch_configuration')
  await expect(inspector).toContainText('created first')
})

test('causes are ranked, and a cause, a node or a step dims the rest', async () => {
  await window.open(`${PLATFORM}/plan.tfplan`)
  await expect(window.headline).toHaveText(/causes replace 22 resources; 16 look avoidable/)
  const causes = window.options('Causes')
  const counts = (await causes.locator('.cause-replaced').allTextContents()).map((text) => parseInt(text))
  expect(counts.length).toBeGreaterThan(1)
  expect(counts).toEqual(counts.toSorted((a, b) => b - a))

  const bright = window.nodes.filter({ hasNotText: 'dimmed' })
  await expect(bright.filter({ hasText: 'random_id.image' })).toHaveCount(0)
  await causes.filter({ hasText: /image|release/ }).click()
  await expect(bright.filter({ hasText: 'random_id.image' })).toHaveCount(1)
  await expect(bright.filter({ hasText: 'terraform_data.database' })).toHaveCount(0)

  const ofCause = await bright.count()
  await window.inspector.getByRole('list', { name: 'Chain' }).getByRole('button').first().click()
  await expect.poll(() => bright.count()).toBeLessThan(ofCause)

  await window.button('Fit the graph').click()
  await window.clickNode('terraform_data.database')
  await expect(window.inspector).toContainText('terraform_data.database["orders"]')
  await expect(bright.filter({ hasText: 'random_id.image' })).toHaveCount(0)
  await expect(causes.and(window.page.getByRole('option', { selected: true }))).toContainText('database')

  await window.page.getByRole('radio', { name: 'This cause' }).click()
  await expect(window.nodes.filter({ hasText: 'random_id.image' })).toHaveCount(0)
})

test('instances unfold in place and fold again, and values appear on demand', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  const principals = window.nodes.filter({ hasText: 'terraform_data.principal' })
  await window.clickNode('terraform_data.principal')
  const ring = (await window.page.locator('.graph-ring').boundingBox())!
  expect(ring.x + ring.width / 2).toBeCloseTo((await window.pointOf('terraform_data.principal')).x, 0)
  await window.button('Next instance').click()
  await expect(window.inspector).toContainText('2 of 5')
  await window.clickNode('terraform_data.principal', 2)
  await expect(principals).toHaveCount(5)
  await window.button('Reset folds').click()
  await expect(principals).toHaveCount(1)

  await window.open('cases/locals-and-three-deep-modules/plan.tfplan')
  const locals = window.nodes.filter({ hasText: /local\.\w/ })
  await expect(locals).toHaveCount(0)
  await window.page.getByRole('checkbox', { name: 'Locals, variables and outputs' }).check()
  await expect(locals.first()).toBeAttached()
})

test('search finds an address or an attribute, opens the fold, and Back returns', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  await expect((await window.search('member_id')).first()).toContainText(
    /membership.*triggers_replace\.member_id/,
  )
  await window.page.keyboard.press('Escape')
  await expect(await window.search('no such thing')).toHaveCount(0)
  await window.page.keyboard.press('Escape')

  await window.goTo('user-02 principal')
  const selected = window.nodes.and(window.page.getByRole('option', { selected: true }))
  await expect(selected).toContainText('["analytics-user-02"].terraform_data.principal')

  await window.button('Back').click()
  await expect(window.inspector).toContainText('Why one of them is replaced')
  await window.app.menu('View', 'Forward')
  await expect(window.inspector).toContainText('Why it is replaced')
})

test('the graph zooms, fits and pans, a node can be dragged, and the minimap moves the view', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  const { page } = window
  const minimap = page.getByRole('img', { name: 'Minimap' })
  const opening = await window.view()
  await expect(minimap).toBeHidden()

  await window.button('Zoom in').click()
  await window.app.menu('View', 'Zoom In')
  await expect.poll(async () => (await window.view()).zoom).toBeCloseTo(opening.zoom * 1.25 ** 2)
  const before = await window.pointOf('membership')
  await minimap.click({ position: { x: 140, y: 10 } })
  expect((await window.pointOf('membership')).x).toBeLessThan(before.x)
  await window.button('Fit the graph').click()
  expect(await window.view()).toEqual(opening)

  const drag = async ({ x, y }: { x: number; y: number }) => {
    await page.mouse.move(x, y)
    await page.mouse.down()
    await page.mouse.move(x, y + 40, { steps: 4 })
    await page.mouse.up()
  }
  const [node, other] = [await window.pointOf('membership'), await window.pointOf('principal')]
  await drag(node)
  expect((await window.pointOf('membership')).y).toBeCloseTo(node.y + 40, -1)
  expect(await window.pointOf('principal')).toEqual(other)
  const corner = (await window.canvas.boundingBox())!
  await drag({ x: corner.x + 20, y: corner.y + 4 })
  expect((await window.pointOf('principal')).y).toBeGreaterThan(other.y + 20)
})

test('the keyboard alone reaches a replacement, its chain, the graph and the table', async () => {
  await window.open(`${SEED}/plan.tfplan`)
  const { page, inspector } = window
  const tabTo = async (name: string) => {
    const focused = () => page.evaluate(() => document.activeElement?.closest('[aria-label]')?.ariaLabel)
    for (let presses = 0; presses < 40 && (await focused()) !== name; presses++)
      await page.keyboard.press('Tab')
    expect(await focused()).toBe(name)
  }
  await tabTo('Replacements')
  await page.keyboard.press('End')
  await expect(inspector).toContainText('Why it is replaced')

  await tabTo('Graph')
  await page.keyboard.press('Escape')
  await page.keyboard.press('ArrowRight')
  await expect(inspector).toContainText('Leads to replacing')
  await page.keyboard.press('ArrowRight')
  await expect(inspector).toContainText('1 of 5')
  await page.keyboard.press('Enter')
  await expect(window.nodes.filter({ hasText: 'data.local_file.identity' })).toHaveCount(5)

  await page.keyboard.press('ControlOrMeta+3')
  await tabTo('Changes')
  await page.keyboard.press('Home')
  await expect(window.rows.first()).toHaveAttribute('aria-selected', 'true')
  await expect(inspector).toContainText('Why it is replaced')
  await tabTo('Chain')
  await page.keyboard.press('Enter')
  await expect(inspector.getByRole('button', { pressed: true })).toContainText('notebook')
})
