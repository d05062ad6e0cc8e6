// Makes the pictures in docs/images from the built app: `npm run build:app && npm run screenshots`.
import { copyFileSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { fixture, PROJECT } from '../e2e/support/running-app'
import { PLATFORM, SEED, Workbench } from '../e2e/workbench/workbench'

const IMAGES = join(PROJECT, 'docs', 'images')
const scratch = mkdtempSync(join(tmpdir(), 'knockon-screenshots-'))
const window = await new Workbench().launch({ size: { width: 1440, height: 860 } })

/** The window shows a file's name, so each plan gets one that says something. */
function named(file: string, name: string): string {
  copyFileSync(fixture(file), join(scratch, name))
  return join(scratch, name)
}

async function shoot(name: string, theme: 'light' | 'dark'): Promise<void> {
  await window.app.setTheme(theme)
  await window.page.mouse.move(0, 0)
  await window.settled()
  await window.page.screenshot({ path: join(IMAGES, `${name}.png`) })
}

try {
  mkdirSync(IMAGES, { recursive: true })
  await window.openPath(named(`${SEED}/plan.tfplan`, 'add-one-user.tfplan'))
  await shoot('causes', 'light')

  await window.openPath(named(`${PLATFORM}/plan.tfplan`, 'platform.tfplan'))
  await window.button('Show the diff').click()
  await shoot('fix', 'dark')

  await window.show('Dependencies')
  await window.block('role_binding').click()
  await shoot('dependencies', 'light')

  await window.show('Changes')
  await window.rows.filter({ hasText: 'terraform_data.task' }).first().click()
  await shoot('changes', 'dark')

  await window.show('Causes')
  await window.options('Causes').first().click()
  await window.app.answerOpenDialog(named(`${PLATFORM}/fixed.tfplan`, 'fixed.tfplan'))
  await window.button('Compare').click()
  await window.page.getByRole('radio', { name: 'came after this one' }).click()
  await window.button('Choose a file…').click()
  await window.button('Stop comparing').waitFor()
  await shoot('compare', 'light')
} finally {
  await window.app.close()
  rmSync(scratch, { recursive: true })
}
