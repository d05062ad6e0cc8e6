import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { temporaryFolder } from '../testing/working-directory'
import { ensureElectron } from './electron-binary'

afterEach(() => vi.unstubAllEnvs())

const INSTALLER = `
  const fs = require('fs')
  fs.mkdirSync(__dirname + '/dist')
  fs.writeFileSync(__dirname + '/dist/electron', '')
  fs.writeFileSync(__dirname + '/path.txt', 'electron')`

test("uses Electron's own installer", () => {
  const folder = temporaryFolder({ 'install.js': INSTALLER })
  expect(ensureElectron(folder)).toBe(join(folder, 'dist', 'electron'))
})

test('says why the download failed, and what else to try', () => {
  vi.stubEnv('PATH', '')
  const folder = temporaryFolder({
    'install.js': "console.error('Error: no route\\n    at fetch'); process.exit(1)",
    'path.txt': 'electron',
  })
  expect(() => ensureElectron(folder)).toThrow(/download failed \(Error: no route\)\.\n.*ELECTRON_MIRROR/)
})
