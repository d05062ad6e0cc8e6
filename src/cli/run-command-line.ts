import { CommanderError } from 'commander'
import { InputError } from '../core/input-error'
import { printable } from '../core/prose'
import { TerraformError } from '../terraform/terraform-error'
import { EXIT } from './exit-status'
import { createProgram } from './program'
import { terminalOf, type Streams } from './streams'

/** Runs one command and gives its exit status. It never throws. */
export async function runCommandLine(args: readonly string[], streams: Streams): Promise<number> {
  const separator = args.includes('--') ? args.indexOf('--') : args.length
  let status: number = EXIT.done
  try {
    const program = createProgram({ streams, planArguments: args.slice(separator + 1) }, (result) => {
      status = result
    })
    await program.parseAsync(args.slice(0, separator), { from: 'user' })
    return status
  } catch (error) {
    return reportFailure(error, streams)
  }
}

async function reportFailure(error: unknown, { stderr, env }: Streams): Promise<number> {
  const say = (message: string): unknown => stderr.write(`knockon: ${printable(message)}\n`)
  // Commander has already printed the help, the version or its complaint.
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.done : EXIT.badInput
  if (error instanceof InputError) {
    say(error.message)
    return EXIT.badInput
  }
  if (error instanceof TerraformError) {
    const { diagnosticBlocks } = await import('../core/report/describe-entries')
    const { writeTerminal } = await import('../core/report/write-terminal')
    stderr.write(`\n${writeTerminal(error.diagnostics.flatMap(diagnosticBlocks), terminalOf(stderr, env))}\n`)
    say(error.message)
    return EXIT.terraformFailed
  }
  if (error instanceof Error && error.name === 'AbortError') {
    say('Interrupted. The partial plan was discarded.')
    return EXIT.interrupted
  }
  const trace = env.KNOCKON_DEBUG && error instanceof Error ? error.stack : undefined
  say(trace ?? `This is a fault in Knockon: ${String(error)}. Set KNOCKON_DEBUG=1 to see where.`)
  return EXIT.fault
}
