import { access } from 'node:fs/promises'
import { InputError } from '../core/input-error'
import { unlessMissing, withFileErrors } from '../input/file-errors'
import type { Invocation } from './open-plan'
import { openWindow } from './open-window'

/** Opens the window, once it is clear that the argument is not a mistyped command or path. */
export async function open(
  [path, ...others]: readonly string[],
  { planArguments }: Invocation,
): Promise<number> {
  if (planArguments.length > 0)
    throw new InputError(
      'Arguments after -- are for the commands. The window asks for the options of a plan itself.',
    )
  if (path === '-')
    throw new InputError('The window cannot read standard input. Use `knockon explain -`, or paste into it.')
  if (path !== undefined) {
    const found = await withFileErrors('read', path, () => access(path).then(() => true, unlessMissing))
    if (!found)
      throw new InputError(`${path} is no file, directory or command. \`knockon --help\` lists the commands.`)
  }
  if (others.length > 0) throw new InputError('Give one plan to open. `knockon compare OLD NEW` takes two.')
  return openWindow(path)
}
