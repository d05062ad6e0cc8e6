import { posix } from 'node:path'
import { asObjects, asString } from '../json/json-fields'
import { parseJson } from '../json/json-documents'
import type { ModuleSource, SourceFile } from '../plan'
import type { Archive } from './archive'
import { decoding } from './damage'

const MODULE_FILE = /^tfconfig\/m-([^/]*)\/(.+)$/

/** Only `Key` and `Dir` are taken from the manifest: its `Source` can be a URL with a token in it. */
function readDirectories(manifest: Buffer): Map<string, string> {
  const entries = decoding('its list of modules cannot be read', () =>
    asObjects(parseJson(manifest.toString())),
  )
  const directoryOf = (written: string): string => posix.join(written.replaceAll('\\', '/'), '.')
  return new Map(entries.map(({ Key, Dir }) => [asString(Key) ?? '', directoryOf(asString(Dir) ?? '')]))
}

/** Before -chdir, `terraform plan DIR` recorded the root module as DIR, and local modules under it. */
function fromRoot(directory: string, root: string): string {
  if (directory === root) return '.'
  return directory.startsWith(`${root}/`) ? directory.slice(root.length + 1) : directory
}

export function readModuleSources(
  archive: Archive,
  filesByPath = new Map<string, SourceFile>(),
): ModuleSource[] | undefined {
  const manifest = archive.get('tfconfig/modules.json')
  if (!manifest) return undefined
  const directories = readDirectories(manifest())
  const root = directories.get('') ?? '.'
  const modules = new Map(
    [...directories].map(([key, directory]) => [
      key,
      { key, directory: fromRoot(directory, root), files: [] as SourceFile[] },
    ]),
  )
  for (const [member, unpack] of [...archive].sort(([a], [b]) => (a < b ? -1 : 1))) {
    const [, key, name = ''] = MODULE_FILE.exec(member) ?? []
    const module = key === undefined ? undefined : modules.get(key)
    if (!module) continue
    const path = posix.join(module.directory, name)
    // A byte-order mark stays, or a patch of the first line would not apply.
    const text = unpack().toString()
    // A module that is called twice is stored twice; one object for both lets it be parsed once.
    const known = filesByPath.get(path)
    const file = known?.text === text ? known : { path, text }
    filesByPath.set(path, file)
    module.files.push(file)
  }
  return [...modules.values()]
}
