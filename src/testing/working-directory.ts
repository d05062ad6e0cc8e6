import { execFileSync } from 'node:child_process'
import {
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { onTestFinished } from 'vitest'

export type Files = Readonly<Record<string, string>>

export function writeFiles(folder: string, files: Files): void {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true })
    writeFileSync(join(folder, name), text)
  }
}

/** A folder that lasts for one test. */
export function temporaryFolder(files: Files = {}): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'knockon-test-')))
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }))
  writeFiles(folder, files)
  return folder
}

export function runIn(folder: string, program: string, ...args: string[]): string {
  return execFileSync(program, args, { cwd: folder, encoding: 'utf8', stdio: 'pipe' })
}

/** Every name under a folder, with each file's content, to show that nothing changed. */
export function contentOf(folder: string): Record<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  const read = (path: string): string => (lstatSync(path).isFile() ? readFileSync(path, 'latin1') : '')
  return Object.fromEntries(names.map((name) => [name, read(join(folder, name))]))
}

export const ACCESS_MODULE = `variable "ready" {}

data "terraform_remote_state" "directory" {
  backend    = "local"
  config     = { path = "../directory/terraform.tfstate" }
  depends_on = [var.ready]
}

resource "terraform_data" "grant" {
  count            = 3
  triggers_replace = data.terraform_remote_state.directory.outputs.group
}
`

/**
 * An applied configuration whose next plan replaces three grants needlessly. Its module, its state and the state
 * that it looks up all lie outside the root module, `live`.
 */
export function needlessReplacements(binary = 'terraform'): { project: string; directory: string } {
  const root = (size: string): string => `terraform {
  backend "local" { path = "../state/live.tfstate" }
}

resource "terraform_data" "warehouse" {
  input = "${size}"
}

module "access" {
  source = "../modules/access"
  ready  = terraform_data.warehouse.id
}
`
  const outputs = { group: { value: 'analysts', type: 'string' } }
  const project = temporaryFolder({
    'directory/terraform.tfstate': JSON.stringify({
      version: 4,
      serial: 1,
      lineage: 'a',
      outputs,
      resources: [],
    }),
    'modules/access/main.tf': ACCESS_MODULE,
    'live/main.tf': root('small'),
  })
  const directory = join(project, 'live')
  runIn(directory, binary, 'init')
  runIn(directory, binary, 'apply', '-auto-approve')
  writeFiles(directory, { 'main.tf': root('large') })
  return { project, directory }
}
