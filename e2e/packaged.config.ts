import { defineConfig } from '@playwright/test'
import config from '../playwright.config'

// Apart from the other tests, because it needs what `npm run package` makes.
export default defineConfig(config, { testDir: '.', testMatch: '*.smoke.ts' })
