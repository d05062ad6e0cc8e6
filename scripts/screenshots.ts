// Makes the pictures in docs/images from the built app: `npm run build:app && npm run screenshots`.
import { copyFileSync, cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { commitAll, git } from '../e2e/support/git'
import { fixture, PROJECT } from '../e2e/support/running-app'
import { Workbench } from '../e2e/workbench/workbench'

const IMAGES = join(PROJECT, 'docs', 'images')
const scratch = mkdtempSync(join(tmpdir(), 'knockon-screenshots-'))
const window = await new Workbench().launch({ size: { width: 1440, height: 860 } })

/** The window shows a file's name, so each plan gets one that says something. */
function named(file: string, name: string): string {
  copyFileSync(fixture(file), join(scratch, name))
  return join(scratch, name)
}

function editedRepository(): string {
  const folder = join(scratch, 'shop')
  cpSync(fixture('shop/before'), folder, { recursive: true })
  git(folder, 'init', '--initial-branch=main')
  commitAll(folder)
  cpSync(fixture('shop/after'), folder, { recursive: true })
  return folder
}

async function shoot(name: string, theme: 'light' | 'dark'): Promise<void> {
  await window.app.setTheme(theme)
  await window.page.mouse.move(0, 0)
  await window.settled()
  await window.page.screenshot({ path: join(IMAGES, `${name}.png`) })
}

try {
  mkdirSync(IMAGES, { recursive: true })
  await window.openPath(named('shop/plan.tfplan', 'shop.tfplan'))
  await shoot('causes', 'light')
  await window.button('Show the diff').click()
  await shoot('fix', 'dark')

  await window.button('Traps').click()
  await window.dialog.getByRole('list', { name: 'Traps' }).waitFor()
  await shoot('traps', 'light')
  await window.page.keyboard.press('Escape')

  await window.show('Dependencies')
  await window.block('aws_instance.api').click()
  await shoot('dependencies', 'light')

  await window.show('Changes')
  await window.rows.filter({ hasText: 'aws_db_instance' }).first().click()
  await window.inspect('Diff')
  await shoot('changes', 'dark')

  await window.show('Causes')
  await window.options('Causes').first().click()
  await window.inspect('Why')
  await window.app.answerOpenDialog(named('shop/fixed.tfplan', 'fixed.tfplan'))
  await window.button('Compare').click()
  await window.button('Choose a file…').click()
  await window.button('Stop comparing').waitFor()
  await shoot('compare', 'light')
  await window.button('Stop comparing').click()

  await window.chooseBase(editedRepository(), 'main')
  await shoot('edits', 'light')

  await window.openPath(named('shop/fixed.tfplan', 'shop.tfplan'))
  await window.show('Dependencies')
  await window.block('module.network.aws_vpc.this').click()
  await window.button('What if this changes?').click()
  await window.button('Predict').click()
  await window.button('Back to the plan').waitFor()
  await shoot('what-if', 'dark')
} finally {
  await window.app.close()
  rmSync(scratch, { recursive: true })
}
