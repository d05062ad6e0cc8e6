import { Fragment, type ReactNode } from 'react'
import { printable, spansOf } from '../../core/prose'

/** Code up to this length moves to the next line whole. */
const UNBROKEN = 28

/** Sentences with code between backticks. */
export function Prose({ text }: { readonly text: string }): ReactNode {
  return spansOf(printable(text)).map((span, position) => {
    if (!span.isCode) return span.text
    const short = span.text.length <= UNBROKEN
    return (
      <code key={position} className={short ? 'unbroken' : undefined}>
        {short ? span.text : <Breakable text={span.text} />}
      </code>
    )
  })
}

const BREAK = /(?<=[./(])/

/** An address, a path or code, which wraps after its dots and brackets sooner than inside a name. */
export function Breakable({ text }: { readonly text: string }): ReactNode {
  return text.split(BREAK).map((part, position) => (
    <Fragment key={position}>
      {part}
      {BREAK.test(part) && <wbr />}
    </Fragment>
  ))
}

/** A key that ends the text, or else the last step of an address or a path. */
const ENDING = /\["(?:[^"\\]|\\.)*"\]$|\/[^/"]*$|\.[^./]*$/

interface ShortenedProps {
  readonly text: string
  readonly className?: string
}

/** One line that loses its middle when it is too long: names and keys come last. */
export function Shortened({ text, className = '' }: ShortenedProps): ReactNode {
  const shown = printable(text)
  const cut = Math.max(0, shown.search(ENDING))
  return (
    <span className={`shortened ${className}`}>
      {cut > 0 && <span className="clipped">{shown.slice(0, cut)}</span>}
      <span className="clipped">{shown.slice(cut)}</span>
    </span>
  )
}
