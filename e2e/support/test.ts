import { test as base } from '@playwright/test'
import { mkdtempSync, realpathSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { RunningApp, type LaunchOptions } from './running-app'

export { expect } from '@playwright/test'
export { fixture, RunningApp } from './running-app'

interface Fixtures {
  /** An empty folder, removed after the test. */
  scratch: string
  /** Starts the app, and closes it after the test. */
  launch: (options?: LaunchOptions) => Promise<RunningApp>
}

export const test = base.extend<Fixtures>({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  scratch: async ({}, provide) => {
    const folder = realpathSync(mkdtempSync(join(tmpdir(), 'knockon-scratch-')))
    await provide(folder)
    rmSync(folder, { recursive: true, force: true })
  },
  // It names `scratch` so that the app is closed before that folder goes.
  launch: async ({ scratch: _scratch }, provide) => {
    const apps: RunningApp[] = []
    await provide(async (options) => {
      const app = await RunningApp.launch(options)
      apps.push(app)
      return app
    })
    for (const app of apps) await app.close()
  },
})
