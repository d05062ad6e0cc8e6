import { useEffect, useState, type ReactNode } from 'react'
import { open } from '../actions/opening'
import { bridge } from '../state/bridge'

/** The whole window takes a dropped plan or directory. */
export function DropTarget(): ReactNode {
  const [hovering, setHovering] = useState(false)
  useEffect(() => {
    const listening = new AbortController()
    const on = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void =>
      window.addEventListener(type, listener, { signal: listening.signal })

    on('dragover', (event) => {
      if (!event.dataTransfer?.types.includes('Files')) return
      event.preventDefault()
      setHovering(true)
    })
    on('dragleave', ({ relatedTarget }) => relatedTarget === null && setHovering(false))
    on('drop', (event) => {
      setHovering(false)
      const file = event.dataTransfer?.files[0]
      if (!file) return
      event.preventDefault()
      const path = bridge.pathOf(file)
      if (path) void open({ kind: 'path', path })
    })
    return () => listening.abort()
  }, [])
  return hovering && <div className="drop-target">Drop to open</div>
}
