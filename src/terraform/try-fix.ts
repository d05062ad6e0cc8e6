import { readFile, realpath, rm, writeFile } from 'node:fs/promises'
import { dirname, resolve, sep } from 'node:path'
import { applyPatch, parsePatch, type StructuredPatch } from 'diff'
import { InputError } from '../core/input-error'
import { unlessMissing, withFileErrors } from '../input/file-errors'
import type { Inputs } from '../input/inputs'
import { readSourceDirectory } from '../input/source-directory'
import { planDirectory } from './plan-directory'
import type { PlanRequest, RunControl } from './plan-request'
import { inPrivateDirectory } from './private-directory'
import { ScratchCopy } from './scratch-copy'

const BYTE_ORDER_MARK = /^\ufeff/

/** Plans a scratch copy of the directory with a finding's patch applied. The directory itself is only read. */
export async function planWithPatch(
  request: PlanRequest,
  diff: string,
  control: RunControl = {},
): Promise<Inputs> {
  control.onProgress?.({ message: 'Making a scratch copy', refreshed: 0, planned: 0 })
  const sources = await readSourceDirectory(request.directory)
  const root = await realpath(request.directory)
  const modules = new Set(
    [...sources.Terraform, ...sources.OpenTofu].map(({ directory }) => resolve(root, directory)),
  )
  const folders = await Promise.all([...modules].map((folder) => realpath(folder)))

  return inPrivateDirectory(async (scratch) => {
    const copy = new ScratchCopy(scratch, folders, control.signal)
    await withFileErrors('read', root, () => copy.make())
    const directory = copy.pathOf(root)
    for (const patch of parsePatch(diff)) await patchFile(patch, directory, scratch)
    return planDirectory({ ...request, directory }, control)
  })
}

async function patchFile(patch: StructuredPatch, directory: string, scratch: string): Promise<void> {
  const name = (patch.newFileName ?? '').replace(/^b\//, '')
  const path = resolve(directory, name)
  const folder = await realpath(dirname(path)).catch(unlessMissing)
  if (!folder?.startsWith(scratch + sep))
    throw new InputError(`The fix edits ${name}, which is not in this directory or its local modules.`)

  const text = (await readFile(path, 'utf8').catch(unlessMissing)) ?? ''
  const patched = applyPatch(text, patch) || applyPatch(text.replace(BYTE_ORDER_MARK, ''), patch)
  if (patched === false)
    throw new InputError(`${name} has changed since it was planned, so the fix no longer fits. Plan again.`)
  // The file may be a link to one of the person's own, which must not be written through.
  await rm(path, { force: true })
  await writeFile(path, patched)
}
