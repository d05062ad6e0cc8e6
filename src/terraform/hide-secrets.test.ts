import { expect, it } from 'vitest'
import { temporaryFolder } from '../testing/working-directory'
import { hideSecrets } from './hide-secrets'

it.each([
  ['an ordinary line', { snippet: 'name = "web"' }, { snippet: 'name = "web"' }],
  ['a secret name', { snippet: 'password = "hunter2"' }, { snippet: 'password = "(sensitive)"' }],
  ['an unclosed string', { snippet: 'token = "abc' }, { snippet: 'token = "(sensitive)"' }],
  [
    'a provider block',
    { context: 'provider "aws"', snippet: 'provider "aws" { key = "abc" }' },
    { snippet: 'provider "aws" { key = "(sensitive)" }' },
  ],
  [
    'a heredoc',
    { snippet: 'private_key = <<-EOT\n  one\n  two\n  EOT' },
    { snippet: 'private_key = <<-EOT\n(sensitive)\n  EOT' },
  ],
  [
    'a URL',
    { detail: 'from "git::https://me:abc@example.com/m"' },
    { detail: 'from "git::https://me:(sensitive)@example.com/m"' },
  ],
  [
    'a snippet within text',
    { detail: '  on main.tf line 3:\n   3:   key = "abc"' },
    { detail: '  on main.tf line 3:\n   3:   key = "(sensitive)"' },
  ],
  [
    'an element of a supplied list',
    { detail: 'Bad value "second".' },
    { detail: 'Bad value "(sensitive)".' },
  ],
])('treats %s', async (_, given, shown) => {
  const request = {
    directory: temporaryFolder({ 'main.tf': '' }),
    variables: { list: '["first", "second"]' },
  }
  const [diagnostic] = await hideSecrets(
    [{ severity: 'error', summary: 'Failed', detail: '', ...given }],
    request,
  )
  expect(diagnostic).toMatchObject(shown)
})
