// Drives what `npm run package` made, from outside the checkout. KNOCKON_APP names another copy, such as /opt/Knockon.
import { chromium } from '@playwright/test'
import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { copyFileSync, existsSync, readFileSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { electronFlags } from '../src/launch/electron-process'
import { expect, fixture, test } from './support/test'
import { startDisplay } from './support/virtual-display'

const APP = process.env.KNOCKON_APP ?? resolve('release/linux-unpacked')
const PLAN = fixture('cases/seed-group-members-reread/plan.tfplan')

test('the command explains, gates and draws, with no display and no Node', ({ scratch }) => {
  const knockon = (...args: string[]) =>
    spawnSync(join(APP, 'knockon'), args, {
      cwd: scratch,
      env: { PATH: '/usr/bin:/bin' },
      input: readFileSync(PLAN),
      encoding: 'utf8',
    })

  const explained = knockon('explain', '-', '--format', 'json', '--fail-on', 'avoidable')
  expect(explained.status).toBe(1)
  expect(explained.stderr, 'none of Chromium’s log').toMatch(/^knockon: .*\n$/)
  expect(JSON.parse(explained.stdout).summary.replace).toBe(10)

  for (const [format, magic] of Object.entries({ png: 'PNG', pdf: '%PDF', svg: '<svg' })) {
    expect(knockon('export', '-', '-o', `plan.${format}`).status).toBe(0)
    expect(readFileSync(join(scratch, `plan.${format}`), 'latin1').slice(0, 100)).toContain(magic)
  }
})

test('the fuses keep the program from running as plain Node', () => {
  const env = { ELECTRON_RUN_AS_NODE: '1', NODE_OPTIONS: '--require=/no/such/file.js' }
  expect(execFileSync(join(APP, 'knockon'), ['--help'], { env, encoding: 'utf8' })).toContain('explain')
})

test('the notices name what is bundled', () => {
  const notices = readFileSync(join(APP, 'THIRD-PARTY-NOTICES.md'), 'utf8')
  for (const name of ['Eclipse Public License', 'SIL OPEN FONT LICENSE', '## cytoscape', '## commander']) {
    expect(notices).toContain(name)
  }
})

test('the window opens a plan, an example and its store', async ({ scratch }) => {
  copyFileSync(PLAN, join(scratch, 'prod.tfplan'))
  const display = await startDisplay()
  const userData = join(scratch, 'user-data')
  // The fuses shut out the Node inspector that Playwright's Electron driver needs, so it joins as a browser's would.
  const args = [...electronFlags(), '--remote-debugging-port=0', `--user-data-dir=${userData}`, 'prod.tfplan']
  const app = spawn(join(APP, 'knockon-app'), args, { cwd: scratch, env: { ...process.env, ...display.env } })
  const ended = once(app, 'exit')
  try {
    let log = ''
    app.stderr.on('data', (text) => (log += text))
    await expect.poll(() => log).toMatch(/ws:\S+\n/)
    const browser = await chromium.connectOverCDP(/ws:\S+/.exec(log)![0])
    const context = browser.contexts()[0]!
    const page = context.pages()[0] ?? (await context.waitForEvent('page'))

    await expect(page).toHaveTitle(/prod\.tfplan/)
    await expect(page.getByText('forecasting-user-07').first()).toBeVisible()
    await expect(page.locator('canvas').first()).toBeVisible()
    expect(existsSync(join(userData, 'record.sqlite'))).toBe(true)
    const example = "knockon.request('open', { source: { kind: 'example', id: 'platform-release' } })"
    expect(await page.evaluate(example)).toMatchObject({ ok: true, value: { document: { entry: 2 } } })
  } finally {
    app.kill()
    await ended
    display.stop()
  }
})
