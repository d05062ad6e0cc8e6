import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import manifest from '../package.json' with { type: 'json' }
import { outputOf } from '../src/launch/programs'
import { ELECTRON_PACKAGES } from '../src/launch/system-packages'
import { run } from './steps'

const INSTALLED_FILES = {
  'usr/share/applications/knockon.desktop': 'resources/linux/knockon.desktop',
  'usr/share/mime/packages/knockon.xml': 'resources/linux/knockon-mime.xml',
  'usr/share/icons/hicolor/512x512/apps/knockon.png': 'resources/icon.png',
  'usr/share/icons/hicolor/scalable/apps/knockon.svg': 'resources/icon.svg',
  'usr/share/doc/knockon/copyright': 'LICENSE',
}

/** Wraps the Linux folder in a .deb, and gives its path. dpkg's own triggers register the icon and the file type. */
export function buildDeb(appFolder: string): string {
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch
  const root = mkdtempSync('release/deb-')
  const place = (path: string): string => {
    mkdirSync(dirname(join(root, path)), { recursive: true })
    return join(root, path)
  }

  cpSync(appFolder, place('opt/Knockon'), { recursive: true })
  for (const [path, source] of Object.entries(INSTALLED_FILES)) cpSync(source, place(path))
  symlinkSync('/opt/Knockon/knockon', place('usr/bin/knockon'))

  const control = {
    Package: manifest.name,
    Version: manifest.version,
    Architecture: architecture,
    Maintainer: manifest.author,
    'Installed-Size': Number.parseInt(outputOf('du', ['-sk', root]) ?? '0'),
    Depends: ELECTRON_PACKAGES.map((name) => `${name}t64 | ${name}`).join(', '),
    Section: 'devel',
    Priority: 'optional',
    Description: manifest.description,
  }
  const fields = Object.entries(control).map(([name, value]) => `${name}: ${value}\n`)
  writeFileSync(place('DEBIAN/control'), fields.join(''))

  run('chmod', ['-R', 'u=rwX,go=rX', root])
  // Where the system allows no user namespaces, Chromium builds its sandbox through this helper.
  chmodSync(join(root, 'opt/Knockon/chrome-sandbox'), 0o4755)

  const deb = `release/${manifest.name}_${manifest.version}_${architecture}.deb`
  run('dpkg-deb', ['--build', '--root-owner-group', '-Zxz', '-z1', root, deb])
  rmSync(root, { recursive: true })
  return deb
}
