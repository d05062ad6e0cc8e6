import type { ReactNode } from 'react'
import { useVirtualRows } from './use-virtual-rows'

interface VirtualListProps<Item> {
  readonly label: string
  readonly items: readonly Item[]
  /** The list returns to its top when this changes. */
  readonly topic?: unknown
  readonly rowHeight: number
  readonly isSelected: (item: Item, index: number) => boolean
  readonly onSelect: (item: Item, index: number) => void
  readonly children: (item: Item) => ReactNode
}

export function VirtualList<Item>(props: VirtualListProps<Item>): ReactNode {
  const { label, items, topic, rowHeight, isSelected, onSelect, children } = props
  const selected = items.findIndex(isSelected)
  const { container, height, rows } = useVirtualRows({
    count: items.length,
    topic,
    rowHeight,
    selected,
    onSelect: (index) => {
      const item = items[index]
      if (item !== undefined) onSelect(item, index)
    },
  })
  return (
    <div role="listbox" aria-label={label} className="virtual-list" {...container}>
      <div role="presentation" className="virtual-rows" style={{ height }}>
        {rows.map(({ index, props: row }) => {
          const item = items[index]
          return (
            <div
              key={index}
              role="option"
              aria-selected={index === selected}
              aria-setsize={items.length}
              aria-posinset={index + 1}
              {...row}
            >
              {item !== undefined && children(item)}
            </div>
          )
        })}
      </div>
    </div>
  )
}
