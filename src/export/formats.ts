export const EXPORT_FORMATS = ['svg', 'png', 'pdf', 'dot', 'mmd'] as const

export type ExportFormat = (typeof EXPORT_FORMATS)[number]
