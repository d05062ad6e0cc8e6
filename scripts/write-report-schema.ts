import { writeFileSync } from 'node:fs'
import { reportJsonSchema } from '../src/core/report/report-schema'

writeFileSync(new URL('../docs/report.schema.json', import.meta.url), JSON.stringify(reportJsonSchema()))
