import { Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import type { CauseDetail } from '../../core/views/view-model'
import { Prose } from '../controls/prose'
import { select } from '../state/navigation'

/** The answer in words: why, and what to do. */
export function Story({ cause }: { readonly cause: CauseDetail }): ReactNode {
  const best = cause.findings.find(({ saves }) => saves > 0)
  return (
    <section className="story" aria-label="What happened" tabIndex={-1}>
      <p>
        <Prose text={cause.story} />
      </p>
      {best && (
        <p className="story-fix">
          <Wrench aria-hidden size={14} />
          <span>
            <strong>Fix</strong> <Prose text={best.fix} />{' '}
            <button
              type="button"
              className="link"
              onClick={() => select({ kind: 'finding', index: best.finding })}
            >
              {best.patch ? 'Show the diff' : 'Show where'}
            </button>
          </span>
        </p>
      )}
    </section>
  )
}
