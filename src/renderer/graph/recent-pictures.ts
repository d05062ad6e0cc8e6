import type { Picture } from '../../core/picture/picture'
import type { Input } from '../../ipc/contract'
import type { Result } from '../../ipc/messages'
import { bridge } from '../state/bridge'

const KEPT = 8

const finished = new Map<string, Result<Picture>>()
/** There is one at most: the main process drops a layout when the next is asked for. */
let underWay: { readonly key: string; readonly result: Promise<Result<Picture>> } | undefined

/** Lays a picture out, unless that was done a moment ago. Folding back then needs no layout. */
export function pictureFor(input: Input<'picture'>): Promise<Result<Picture>> {
  const key = JSON.stringify(input)
  const known = finished.get(key)
  if (known) return Promise.resolve(keep(key, known))
  if (underWay?.key === key) return underWay.result

  const result = bridge.request('picture', input).then((answer) => {
    if (underWay?.result === result) underWay = undefined
    return answer.ok ? keep(key, answer) : answer
  })
  underWay = { key, result }
  return result
}

function keep(key: string, picture: Result<Picture>): Result<Picture> {
  finished.delete(key)
  finished.set(key, picture)
  for (const oldest of [...finished.keys()].slice(0, -KEPT)) finished.delete(oldest)
  return picture
}
