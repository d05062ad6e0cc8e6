/** The packaged `knockon` command passes this, then `--`, then its own arguments. */
const COMMAND_LINE_SWITCH = '--command-line'

if (process.argv.includes(COMMAND_LINE_SWITCH)) {
  // The packaged app may not run as plain Node. But Electron does not turn to the display until this module has been
  // evaluated, so the whole command runs within it.
  const command = new URL('../cli/knockon.js', import.meta.url).href
  process.argv = [process.execPath, command, ...process.argv.slice(process.argv.indexOf('--') + 1)]
  await import(/* @vite-ignore */ command)
  for (const stream of [process.stdout, process.stderr])
    await new Promise((flushed) => stream.write('', flushed))
  // Unlike Node, Electron does not look at the exit code by itself.
  process.exit(process.exitCode)
} else {
  const { startApplication } = await import('./application')
  startApplication()
}
