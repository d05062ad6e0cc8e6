import type { ModuleConfig } from '../config/module-config'
import type { Span } from '../hcl/syntax'
import type { SourceFile } from '../plan/plan'
import { remember } from '../remember'
import { redactRanges } from './secret-strings'
import { secretLiterals } from './secret-literals'
import { credentialsInSource } from './secret-text'
import type { Secrets } from './secrets'

/** Source files as they may be shown. Line numbers stay as they are. */
export class MaskedSource {
  private literals: Map<string, Span[]> | undefined
  private readonly original = new Map<string, string[]>()
  private readonly masked = new Map<string, string[]>()

  constructor(
    private readonly root: ModuleConfig | undefined,
    private readonly secrets: Secrets,
    private readonly hidesAllValues: boolean,
  ) {}

  /** The same for another text of the configuration. */
  of(root: ModuleConfig, hidesAllValues = this.hidesAllValues): MaskedSource {
    return new MaskedSource(root, this.secrets, hidesAllValues)
  }

  linesOf(file: SourceFile): readonly string[] {
    const { path, text } = file
    return remember(this.masked, path, () => {
      this.literals ??= this.root
        ? secretLiterals(this.root, this.secrets.marks, this.hidesAllValues)
        : new Map()
      const literals = (this.literals.get(path) ?? []).map(({ start, end }): [number, number] => {
        const isQuoted = text[start] === '"' && text[end - 1] === '"'
        return isQuoted ? [start + 1, end - 1] : [start, end]
      })
      const ranges = [...literals, ...credentialsInSource(file), ...this.secrets.known.rangesIn(text)]
      return linesIn(redactRanges(text, ranges))
    })
  }

  /** Whether a line, counted from 0, can be quoted as it is. */
  isClear(file: SourceFile, line: number): boolean {
    return remember(this.original, file.path, () => linesIn(file.text))[line] === this.linesOf(file)[line]
  }
}

function linesIn(text: string): string[] {
  return text.replace(/^\ufeff/, '').split(/\r?\n/)
}
