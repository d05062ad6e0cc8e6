import { defineConfig } from '@playwright/test'

export default defineConfig({
  testDir: 'e2e',
  workers: 1,
  forbidOnly: true,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  reporter: 'list',
  projects: [
    { name: 'app', testMatch: '*.spec.ts' },
    // It needs what `npm run package` makes.
    { name: 'packaged', testMatch: '*.smoke.ts' },
  ],
})
