import { Command, InvalidArgumentError, Option } from 'commander'
import { description, version } from '../../package.json'
import { InputError } from '../core/input-error'
import { GATE_CONDITIONS, type GateCondition } from '../core/report/gate-conditions'
import type { CheckOptions } from './check'
import type { CompareOptions } from './compare'
import type { ExplainOptions } from './explain'
import type { ExportOptions } from './export'
import type { FixOptions } from './fix'
import { webAddress } from './forge'
import { HELP } from './help'
import type { Invocation } from './open-plan'
import type { WhatIfOptions } from './what-if'

const TARGET =
  'a saved plan, plan JSON or plan text; a folder or zip of plans; a directory to plan; or - for standard input'

/** The commands and their options. Each loads its code only when it runs, and hands its exit status to `finish`. */
export function createProgram(invocation: Invocation, finish: (status: number) => void): Command {
  const { stdout, stderr } = invocation.streams
  const program = new Command('knockon')
    .description(description)
    .version(version)
    .usage('[PLAN | DIR]...\n       knockon COMMAND [options]')
    .configureOutput({ writeOut: (text) => stdout.write(text), writeErr: (text) => stderr.write(text) })
    .showHelpAfterError('Add --help for the options and examples.')
    .exitOverride()
    .helpCommand(true)
    .enablePositionalOptions()
    .argument('[PLAN]', 'plans and directories to open in the window')
    .addHelpText('after', HELP.knockon)
    .action(async () => {
      const { open } = await import('./open')
      finish(await open(program.args, invocation))
    })

  const command = (name: keyof typeof HELP, summary: string): Command =>
    program.command(name).description(summary).addHelpText('after', HELP[name])

  withInputOptions(command('explain', 'say why each resource changes, and which line to edit'), true)
    .addOption(formatOption('html'))
    .option('--address <ADDRESS>', 'only this instance, block or module, with its chain; repeatable', added)
    .option('--show-values', 'include attribute values; secrets stay hidden')
    .option(
      '--fail-on <KINDS>',
      `exit with 1 on any of ${GATE_CONDITIONS.join(', ')}; a list, or repeated`,
      conditions,
    )
    .option('--allow <PATTERN>', 'exempt addresses from --fail-on, with * for any text; repeatable', added)
    .option('--include-predicted', 'let --fail-on also judge what is foretold for later stacks')
    .option('--title <TEXT>', "a comment's title")
    .option('--link-base <URL>', "the repository's root at this commit, for a comment's links", link)
    .option('--report-url <URL>', 'where the whole report is published, for a comment to link to', link)
    .action(async (targets: string[], options: ExplainOptions) => {
      const { explain } = await import('./explain')
      finish(await explain(targets, options, invocation))
    })

  command('what-if', 'foretell what a change would replace, without planning it')
    .usage('PLAN | DIR | - [options] [-- PLAN_ARGUMENTS]')
    .argument(
      '<PLAN>',
      'a saved plan, even one with no changes; plan JSON with --source; or a directory to plan',
    )
    .option('--var <NAME=VALUE>', 'suppose that a root variable has this value; repeatable', added)
    .option('--replace <ADDRESS>', 'suppose that an instance, block or module is replaced; repeatable', added)
    .option('--update <ADDRESS>', 'suppose that it is updated in place; repeatable', added)
    .option('--prove', 'for a directory: plan the supposition too, and exit with 1 if the two differ')
    .addOption(formatOption())
    .option('--address <ADDRESS>', 'only this instance, block or module, with its chain; repeatable', added)
    .option('--show-values', 'include attribute values; secrets stay hidden')
    .addOption(sourceOption())
    .addOption(binaryOption())
    .action(async (target: string, options: WhatIfOptions) => {
      const { whatIf } = await import('./what-if')
      finish(await whatIf(target, options, invocation))
    })

  command('check', 'find what will one day replace resources needlessly, from the sources alone')
    .usage('[DIR | PLAN]... [options]')
    .argument('[TARGET...]', 'root modules, or saved plans; by default this directory')
    .addOption(formatOption('sarif'))
    .addOption(new Option('--fail-on <KIND>', 'exit with 1 if there is one').choices(['trap']))
    .addOption(
      new Option('--patch <NUMBER>', 'print only the patch of this trap')
        .argParser(ordinal)
        .conflicts(['failOn', 'format']),
    )
    .option('--source <DIR>', "the root module's directory, for a plan that lacks its sources")
    .action(async (targets: string[], options: CheckOptions) => {
      const { check } = await import('./check')
      finish(await check(targets, options, invocation))
    })

  withInputOptions(command('export', 'draw the plan to a file'))
    .requiredOption('-o, --output <FILE>', 'ending in .svg, .png, .pdf, .dot or .mmd')
    .addOption(
      new Option('--view <VIEW>', 'by default causes, if the plan changes anything').choices([
        'causes',
        'dependencies',
      ]),
    )
    .option('--address <ADDRESS>', 'only what leads to this address, or follows from it', once)
    .addOption(new Option('--theme <THEME>', 'the colours').choices(['light', 'dark']).default('light'))
    .option('--plan <NUMBER>', 'which plan, when the file holds several', ordinal)
    .action(async (target: string, options: ExportOptions) => {
      const { exportPlan } = await import('./export')
      finish(await exportPlan(target, options, invocation))
    })

  command('compare', 'list the replacements that are gone, new and remaining')
    .argument('<OLD>', TARGET)
    .argument('<NEW>', 'likewise')
    .addOption(formatOption())
    .addOption(binaryOption())
    .action(async (old: string, next: string, options: CompareOptions) => {
      const { compare } = await import('./compare')
      finish(await compare(old, next, options, invocation))
    })

  withInputOptions(command('fix', "print a finding's patch, try it on a scratch copy, or apply it"))
    .option('--finding <NUMBER>', 'as numbered by explain; by default the first with a patch', ordinal)
    .addOption(new Option('--all', 'every finding with a patch, together').conflicts('finding'))
    .option('--write', 'edit the files; with --try, only if the fix is verified')
    .option('--try', 'plan a scratch copy of the directory with the patch, and compare; --format is for this')
    .addOption(formatOption())
    .action(async (target: string, options: FixOptions) => {
      const { fix } = await import('./fix')
      finish(await fix(target, options, invocation))
    })

  // After the commands, which would inherit it: a mistyped command is then told as such, not as one argument too many.
  return program.allowExcessArguments()
}

function withInputOptions(command: Command, takesMany = false): Command {
  return command
    .usage(`PLAN${takesMany ? '...' : ''} | DIR | - [options] [-- PLAN_ARGUMENTS]`)
    .argument(takesMany ? '<PLAN...>' : '<PLAN>', TARGET)
    .addOption(sourceOption())
    .option('--base <REVISION|DIR>', 'the text before the edits: a git revision, or a folder')
    .option('--graph <FILE>', 'what `terraform graph` printed, for a plan that lacks its sources')
    .addOption(binaryOption())
}

function sourceOption(): Option {
  return new Option(
    '--source <DIR>',
    "the root module's directory: its sources, and the files that they read",
  )
}

function binaryOption(): Option {
  return new Option('--binary <PROGRAM>', 'terraform, tofu or a path, to plan a directory with')
}

function formatOption(...more: string[]): Option {
  return new Option('--format <FORMAT>', 'how to print it')
    .choices(['text', 'json', 'markdown', ...more])
    .default('text')
}

function ordinal(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number, from 1.')
  return Number(text)
}

/** Repeats add up: one that replaced the last would disarm a gate unseen. */
function added(text: string, earlier: readonly string[] = []): string[] {
  if (text === '') throw new InvalidArgumentError('It must not be empty.')
  return [...earlier, text]
}

function once(text: string, earlier: string | undefined): string {
  if (earlier !== undefined) throw new InvalidArgumentError('A picture takes one address.')
  return text
}

function conditions(text: string, earlier: readonly GateCondition[] = []): GateCondition[] {
  const named = text.split(',').map((name) => {
    const condition = GATE_CONDITIONS.find((each) => each === name.trim())
    if (!condition) throw new InvalidArgumentError(`Allowed choices are ${GATE_CONDITIONS.join(', ')}.`)
    return condition
  })
  return [...earlier, ...named]
}

function link(text: string): string {
  const address = webAddress(text)
  // Commander's own complaint would quote the credentials.
  if (!address) throw new InputError('A link must start with http:// or https://, and hold no credentials.')
  return address
}
