import { Wrench } from 'lucide-react'
import type { ReactNode } from 'react'
import { formatLocation } from '../../core/prose'
import type { CauseDetail } from '../../core/views/view-model'
import { Prose } from '../controls/prose'
import { select } from '../state/navigation'

/** A shorter story keeps the height of a longer one, so that the graph does not jump from cause to cause. */
function keepTallest(story: HTMLElement): () => void {
  let width = 0
  const sizes = new ResizeObserver(() => {
    const widened = width > 0 && story.offsetWidth !== width
    width = story.offsetWidth
    const height = widened ? '' : `min(40%, ${story.offsetHeight}px)`
    requestAnimationFrame(() => story.style.setProperty('min-height', height))
  })
  sizes.observe(story)
  return () => sizes.disconnect()
}

/** The answer in words: why, and what to do. */
export function Story({ cause }: { readonly cause: CauseDetail }): ReactNode {
  const best = cause.findings.find(({ saves }) => saves > 0)
  const place = best?.source && formatLocation(best.source)
  return (
    <section ref={keepTallest} className="story" aria-label="What happened">
      <p>
        <Prose text={cause.story} />
      </p>
      {!best && (
        <p className="muted">No edit was found that would keep this change and save what it replaces.</p>
      )}
      {best && (
        <p className="story-fix">
          <Wrench aria-hidden size={14} />
          <span>
            <strong>Fix</strong> {place && !cause.story.includes(place) && `At ${place}: `}{' '}
            <Prose text={best.fix} />{' '}
            <button
              type="button"
              className="link"
              onClick={() => select({ kind: 'finding', index: best.finding })}
            >
              {best.patch ? 'Show the diff' : best.source ? 'Show the line' : 'Details'}
            </button>
          </span>
        </p>
      )}
    </section>
  )
}
