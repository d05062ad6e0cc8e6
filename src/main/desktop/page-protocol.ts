import { protocol } from 'electron'
import { readFile } from 'node:fs/promises'
import { extname, join } from 'node:path'

// The page has a scheme of its own, because under file: its origin would take in the whole disk.
const SCHEME = 'knockon'
export const PAGE_ORIGIN = `${SCHEME}://app`
export const PAGE_URL = `${PAGE_ORIGIN}/index.html`

const PAGE_FOLDER = join(import.meta.dirname, '../renderer')

const CONTENT_SECURITY_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  // Cytoscape and the dialogs add style elements of their own.
  "style-src 'self' 'unsafe-inline'",
  "font-src 'self'",
  "img-src 'self' data: blob:",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ')

const MEDIA_TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.svg': 'image/svg+xml',
}

/** Must run before the app is ready. */
export function declarePageScheme(): void {
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }])
}

export function servePage(): void {
  protocol.handle(SCHEME, async (request) => {
    // Parsing has removed every `..`, and the path is never decoded, so it cannot leave the folder.
    const { pathname } = new URL(request.url)
    const content = await readFile(join(PAGE_FOLDER, pathname)).catch(() => undefined)
    if (!content) return new Response(null, { status: 404 })
    return new Response(content, {
      headers: {
        'Content-Type': MEDIA_TYPES[extname(pathname)] ?? 'application/octet-stream',
        'Content-Security-Policy': CONTENT_SECURITY_POLICY,
      },
    })
  })
}
