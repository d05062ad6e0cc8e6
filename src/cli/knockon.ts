#!/usr/bin/env node
import { runCommandLine } from './run-command-line'

process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  // A reader that has seen enough, such as `head`, is no fault, and must not change what a gate says.
  if (error.code === 'EPIPE') return
  process.stderr.write(`knockon: Cannot write the output: ${error.message}\n`)
  process.exitCode = 2
})

// Setting the status, where exiting would not, lets a pipe take all of a large report.
const status = await runCommandLine(process.argv.slice(2), process)
process.exitCode ??= status
