import type { ElementDefinition, StylesheetJson } from 'cytoscape'
import type { Frame, Picture } from '../../core/picture/picture'

const BOX_TITLE_HEIGHT = 26

/** What the pointer can touch: nodes, the titles of boxes and the captions of edges. `hint` is the whole label. */
export function elementsOf({ nodes, boxes, edges }: Picture): ElementDefinition[] {
  return [
    ...boxes.map((box) => {
      const title = { ...box, y: box.y + (BOX_TITLE_HEIGHT - box.height) / 2, height: BOX_TITLE_HEIGHT }
      return element('title', box.id, title, box.refolds ? `${box.title}\nDouble-click to fold` : box.title)
    }),
    ...edges.flatMap(({ id, caption, description }) =>
      caption ? [element('caption', id, caption, description)] : [],
    ),
    ...nodes.map((node) => {
      const gesture = node.unfolds ? '\nDouble-click to unfold' : node.refolds ? '\nDouble-click to fold' : ''
      return element('node', node.id, node, node.description + gesture)
    }),
  ]
}

export function elementId(kind: 'node' | 'title' | 'caption', id: string): string {
  return `${kind} ${id}`
}

function element(
  kind: 'node' | 'title' | 'caption',
  id: string,
  frame: Frame,
  hint: string,
): ElementDefinition {
  const { x, y, width, height } = frame
  return {
    group: 'nodes',
    classes: kind,
    data: { id: elementId(kind, id), part: id, width, height, hint },
    position: { x, y },
    grabbable: kind === 'node',
    pannable: kind !== 'node',
  }
}

/** The painter draws the picture below. Cytoscape adds only the ring around what is selected or pointed at. */
export function stylesheet(ring: string): StylesheetJson {
  return [
    {
      selector: 'node',
      style: {
        shape: 'round-rectangle',
        width: 'data(width)',
        height: 'data(height)',
        // What is wholly transparent costs Cytoscape nothing to draw, and still answers the pointer.
        opacity: 0,
        'background-opacity': 0,
        'overlay-opacity': 0,
        'border-color': ring,
      },
    },
    { selector: '.node', style: { padding: '3px' } },
    { selector: '.node.pointed', style: { opacity: 1, 'border-width': 2, 'border-opacity': 0.4 } },
    { selector: '.node.chosen', style: { opacity: 1, 'border-width': 2, 'border-opacity': 1 } },
  ]
}
