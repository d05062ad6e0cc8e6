import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { delimiter, join, resolve } from 'node:path'
import { hasMicromamba, installFromCondaForge } from '../src/launch/conda-forge'
import { SetupError } from '../src/launch/setup-error'

const PACKAGES = [
  'terraform=1.15.5',
  'opentofu=1.11.5',
  'terraform-provider-local=2.9.0',
  'terraform-provider-null=3.3.0',
  'terraform-provider-random=3.9.0',
  'terraform-provider-time=0.14.0',
  'terraform-provider-tls=4.3.0',
]
const PREFIX = resolve('.tools/terraform')

/** Installs terraform, tofu and a few providers once, and gives the environment in which they use no network. */
export function prepareTerraform(): Record<string, string> {
  const receipt = join(PREFIX, 'installed.txt')
  const wanted = PACKAGES.join('\n')
  if (!existsSync(receipt) || readFileSync(receipt, 'utf8') !== wanted) {
    if (!hasMicromamba()) {
      throw new SetupError(
        'The tests get Terraform, OpenTofu and their providers from conda-forge. Install micromamba, then try again:\n' +
          'https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
      )
    }
    console.error('Getting Terraform, OpenTofu and providers for the tests. This happens once.')
    rmSync(PREFIX, { recursive: true, force: true })
    installFromCondaForge(PREFIX, PACKAGES)
    writeFileSync(receipt, wanted)
  }

  const config = join(PREFIX, 'terraformrc')
  const mirror = JSON.stringify(join(PREFIX, 'plugins'))
  writeFileSync(config, `provider_installation {\n  filesystem_mirror { path = ${mirror} }\n}\n`)
  return {
    PATH: [join(PREFIX, 'bin'), process.env.PATH].join(delimiter),
    TF_CLI_CONFIG_FILE: config,
    CHECKPOINT_DISABLE: '1',
    TF_IN_AUTOMATION: '1',
  }
}
