import type { Core } from 'cytoscape'

export interface Probe {
  /** Each answers milliseconds from an action to the frame that shows all of its result. */
  open(): Promise<number>
  select(): Promise<number[]>
  search(): Promise<number[]>
  fold(): Promise<number[]>
  /** Draws as much as the Causes view will, and answers how many nodes that is. */
  drawEverything(): Promise<number>
  /** Frames a second: the lower of the rates at the present zoom and with the whole graph in view. */
  frames(gesture: 'pan' | 'zoom'): Promise<number>
}

/** Runs inside the page, so that the driver's round trips are not counted. It can import nothing. */
export function makeProbe(): Probe {
  const GESTURE_MS = 2000
  const all = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)]
  const options = (list: string): HTMLElement[] => all(`[aria-label="${list}"] [role=option]`)
  const button = (name: string): HTMLElement | undefined =>
    all('button').find((each) => (each.ariaLabel ?? each.textContent) === name)
  const pause = (ms = 0): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms))
  const frame = (): Promise<number> => new Promise(requestAnimationFrame)
  const container = (): HTMLElement & { _cyreg: { cy: Core } } => all('.graph-cytoscape')[0] as never

  async function time(action: () => void, isShown = (): boolean => true): Promise<number> {
    await pause(50)
    const start = performance.now()
    action()
    await pause()
    await new Promise<void>((resolve) => {
      const changes = new MutationObserver(check)
      function check(): void {
        if (!isShown() || document.querySelector('[aria-busy=true]')) return
        changes.disconnect()
        resolve()
      }
      changes.observe(document.body, { subtree: true, childList: true, attributes: true })
      check()
    })
    await frame()
    await pause()
    return performance.now() - start
  }

  function chooseNode(index: number): Promise<number> {
    const tap = (): void => void container()._cyreg.cy.nodes('.node')[index]?.emit('tap')
    return time(tap, () => options('Graph')[index]?.ariaSelected === 'true')
  }

  async function select(): Promise<number[]> {
    const times: number[] = []
    for (let round = 0; round < 20; round++) {
      for (const list of ['Causes', 'Replacements']) {
        const rows = options(list)
        times.push(await time(() => rows[(round + 1) % rows.length]?.click()))
      }
      times.push(await chooseNode(round % options('Graph').length))
    }
    return times
  }

  /** Types one of the plan's own addresses, a key at a time, and then an attribute. */
  async function search(): Promise<number[]> {
    const address = all('[aria-label=Replacements] [title]')[0]?.title ?? ''
    await time(() => all('.toolbar-end button')[0]?.click())
    const times: number[] = []
    for (const query of [address.slice(0, 40), 'triggers_replace']) {
      document.execCommand('selectAll')
      for (const key of query) times.push(await time(() => document.execCommand('insertText', false, key)))
    }
    await time(() =>
      document.activeElement?.dispatchEvent(new KeyboardEvent('keydown', { key: 'Escape', bubbles: true })),
    )
    return times
  }

  const foldedNodes = (): number[] =>
    options('Graph').flatMap(({ textContent }, index) => (textContent.includes(', folded') ? [index] : []))

  async function fold(): Promise<number[]> {
    const times: number[] = []
    for (let round = 0; round < 20; round++) {
      const folded = foldedNodes()
      const node = folded[round % folded.length]
      if (node === undefined) break
      await chooseNode(node)
      times.push(await time(() => button('Unfold')?.click()))
      times.push(await time(() => button('Reset folds')?.click()))
    }
    return times
  }

  async function drawEverything(): Promise<number> {
    await time(() => button('All causes')?.click())
    for (let drawn = 0; drawn < options('Graph').length;) {
      drawn = options('Graph').length
      const [node] = foldedNodes()
      if (node === undefined) break
      await chooseNode(node)
      await time(() => button('Unfold')?.click())
    }
    return options('Graph').length
  }

  async function rate(gesture: 'pan' | 'zoom'): Promise<number> {
    const { cy } = container()._cyreg
    const centre = { x: cy.width() / 2, y: cy.height() / 2 }
    const [zoom, pan] = [cy.zoom(), { ...cy.pan() }]
    let frames = 0
    const start = performance.now()
    for (let now = start; now - start < GESTURE_MS; now = await frame()) {
      frames++
      const swing = Math.sin((now - start) / 200)
      if (gesture === 'pan') cy.pan({ x: pan.x + 200 * swing, y: pan.y + 100 * swing })
      else cy.zoom({ level: zoom * 1.5 ** swing, renderedPosition: centre })
    }
    cy.viewport({ zoom, pan })
    return (1000 * frames) / (performance.now() - start)
  }

  async function frames(gesture: 'pan' | 'zoom'): Promise<number> {
    const { cy } = container()._cyreg
    const view = { zoom: cy.zoom(), pan: { ...cy.pan() } }
    const near = await rate(gesture)
    await time(() => button('Fit the graph')?.click())
    const far = await rate(gesture)
    cy.viewport(view)
    return Math.min(near, far)
  }

  const open = (): Promise<number> =>
    time(
      () => button('Open a plan…')?.click(),
      () => options('Graph').length > 0,
    )

  return { open, select, search, fold, drawEverything, frames }
}

/** Starts to watch the event loop of the process that it runs in. Calling the result ends that. */
export function watchStalls(): () => number {
  let last = performance.now()
  let longest = 0
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last)
    last = performance.now()
  }, 4)
  return () => {
    clearInterval(timer)
    return longest
  }
}
