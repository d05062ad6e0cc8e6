import type { Tool } from './plan'

/** False for a version that is missing or cannot be read. */
export function isAtLeast(version: string | undefined, major: number, minor: number): boolean {
  const match = /^v?(\d+)\.(\d+)/.exec(version ?? '')
  return match !== null && (Number(match[1]) - major || Number(match[2]) - minor) >= 0
}

/** Neither product signs its plans, and their version numbers overlap from 1.6 on. */
export function toolOf(version: string | undefined, providers: Iterable<string>): Tool | undefined {
  if (version && !isAtLeast(version, 1, 6)) return 'Terraform'
  const sources = [...providers].join(' ')
  if (sources.includes('.opentofu.org/')) return 'OpenTofu'
  // Without the leading dot this would match the built-in provider, which both products have.
  return sources.includes('.terraform.io/') ? 'Terraform' : undefined
}
