import { Random } from '../oracle/random'

/**
 * A grammar of well-typed expressions. `‹S›` is a string, `‹N›` a number, `‹I›` a small index, `‹B›` a bool,
 * `‹L›` a list or tuple of strings, `‹T›` a set of strings, `‹M›` a map or object of strings and `‹X›` anything.
 */
const LEAVES: Readonly<Record<string, readonly string[]>> = {
  S: [
    '"a"',
    '"b"',
    '"c"',
    '""',
    '"A b-c"',
    '"10"',
    '" é😀\\n"',
    '"a,b,,c"',
    '"<x>: y"',
    'local.s',
    'local.s',
    'local.u',
  ],
  N: ['0', '1', '2', '3', '-1', '7', '0.5', '2.25', '1000000', 'local.n', 'local.n', 'local.un'],
  I: ['0', '0', '1', '1', '2', 'local.n', 'local.un'],
  B: ['true', 'false', 'local.b', 'local.ub'],
  L: ['[]', '["a"]', '["b", "a", "b"]', '[local.s, "c"]', '["a", local.u]', 'local.l', 'local.l', 'local.ul'],
  T: ['toset(["b", "a"])', 'toset(local.l)', 'toset([local.s, "a"])', 'toset([local.u])'],
  M: [
    '{}',
    '{ a = "x" }',
    '{ b = local.s, a = "y" }',
    '{ a = "k", b = local.u }',
    'local.m',
    'local.m',
    'local.um',
  ],
}

const FORMS: Readonly<Record<string, string>> = {
  S: `"p-\${‹S›}"; "\${‹S›}-\${‹N›}\${‹B›}"; "%{ for x in ‹L› }\${x},%{ endfor }"; "%{ if ‹B› }\${‹S›}%{ else }-%{ endif }";
    (‹B› ? ‹S› : ‹S›); upper(‹S›); lower(‹S›); title(‹S›); trimspace(‹S›); chomp(‹S›); strrev(‹S›); trim(‹S›, ‹S›);
    trimprefix(‹S›, ‹S›); trimsuffix(‹S›, ‹S›); substr(‹S›, ‹N›, ‹N›); replace(‹S›, ‹S›, ‹S›); indent(‹I›, ‹S›);
    replace(‹S›, "/(a|b*)(.?)/", "$2$1"); join(‹S›, ‹L›); join("-", ‹T›); format("%s/%5.2s|%v", ‹S›, ‹S›, ‹X›);
    format("%08.3f %g %+e", ‹N›, ‹N›, ‹N›); format("%03d%q", ‹I›, ‹S›); jsonencode(‹X›); yamlencode(‹X›); md5(‹S›);
    base64encode(‹S›); urlencode(‹S›); basename(‹S›); tostring(‹N›); tostring(‹B›); coalesce(‹S›, ‹S›, "z");
    element(‹L›, ‹I›); lookup(‹M›, ‹S›, ‹S›); lookup(‹M›, "a", ‹S›); try(‹M›[‹S›], ‹S›); try(‹L›[‹I›], ‹S›);
    try(‹M›.a, ‹S›); try(regex("[a-c]+", ‹S›), ‹S›); cidrsubnet("10.0.0.0/8", 8, ‹I›); [‹S›, ‹S›, ‹S›][‹I›]`,
  N: `(‹N› + ‹N›); (‹N› - ‹N›); (‹N› * ‹N›); (‹N› / 4); (‹N› % 3); (‹B› ? ‹N› : ‹N›); abs(‹N›); ceil(‹N›); floor(‹N›);
    max(‹N›, ‹N›); min([‹N›, ‹N›]...); sum([‹N›, ‹N›]); length(‹S›); length(‹L›); length(‹T›); length(‹M›);
    try(index(‹L›, ‹S›), -1); try(tonumber(‹S›), ‹N›)`,
  B: `(‹B› && ‹B›); (‹B› || ‹B›); (!‹B›); (‹N› < ‹N›); (‹N› >= ‹N›); (‹S› == ‹S›); (‹S› != ""); (‹X› != null);
    (‹N› == ‹N›); contains(‹L›, ‹S›); contains(‹T›, ‹S›); startswith(‹S›, ‹S›); endswith(‹S›, ‹S›);
    strcontains(‹S›, ‹S›); can(‹M›[‹S›]); can(‹X›); alltrue([‹B›, ‹B›]); anytrue([‹B›, ‹B›, ‹B›])`,
  L: `[‹S›, ‹S›]; (‹B› ? ‹L› : ‹L›); concat(‹L›, ‹L›); flatten([‹L›, [‹S›, ‹L›]]); compact(‹L›); distinct(‹L›);
    sort(‹L›); sort(‹T›); reverse(‹L›); tolist(‹L›); tolist(‹T›); slice(concat(‹L›, ["y", "z"]), 1, 2); keys(‹M›);
    values(‹M›); split(‹S›, ‹S›); coalescelist(‹L›, ‹L›, ["z"]); formatlist("%s=%s", ‹L›, ‹S›);
    [for x in ‹L› : "\${x}\${‹S›}"]; [for x in ‹L› : x if x != ‹S›]; [for k, v in ‹M› : "\${k}\${v}"];
    [for x in ‹T› : upper(x) if ‹B›]; [{ a = ‹S› }, { a = ‹S›, b = ‹X› }][*].a; regexall("[a-c]", ‹S›); try(‹L›, ‹L›)`,
  T: `toset(‹L›); setunion(‹T›, ‹L›); setintersection(‹L›, ‹T›); setsubtract(‹T›, ‹L›)`,
  M: `{ a = ‹S›, c = ‹S› }; { (‹S›) = ‹S›, b = ‹S› }; (‹B› ? ‹M› : ‹M›); merge(‹M›, ‹M›); merge([‹M›, ‹M›, null]...);
    tomap(‹M›); zipmap([‹S›, "b"], [‹S›, ‹S›]); { for k, v in ‹M› : k => "\${v}\${‹S›}" if k != ‹S› };
    { for i, x in ‹L› : "\${x}\${i}" => ‹S› }; { for x in ‹T› : x => x }; jsondecode(jsonencode(‹M›))`,
  X: `‹S›; ‹N›; ‹B›; ‹L›; ‹T›; ‹M›; [‹X›, ‹X›]; { a = ‹X›, b = ‹X› }; chunklist(‹L›, ‹I›); setproduct(‹L›, ‹L›);
    setproduct(‹T›, ‹L›); transpose({ a = ‹L›, b = ‹L› }); range(‹I›); { for x in ‹L› : x => ‹N›... };
    toset([{ a = ‹S›, b = ‹N› }, { a = ‹S›, b = ‹N› }]); yamldecode(yamlencode(‹X›)); jsondecode(jsonencode(‹X›));
    matchkeys([‹S›, ‹S›], [‹S›, ‹S›], ‹L›); tolist([‹S›, ‹N›, ‹B›]); one(slice([‹S›], 0, 1))`,
}

function expand(random: Random, kind: string, depth: number): string {
  const [leaves, forms] = [LEAVES[kind], FORMS[kind]]
  if (leaves && (!forms || depth <= 0 || random.chance(0.2))) return random.pick(leaves)
  const form = depth <= 0 ? `‹${random.pick(Object.keys(LEAVES))}›` : random.pick(forms?.split(/;\s+/) ?? [])
  return form.replace(/‹(\w)›/g, (_, inner: string) => expand(random, inner, depth - 1))
}

const EXPRESSIONS_PER_SEED = 300

export function randomExpressions(seed: number): string[] {
  const random = new Random(seed)
  const kinds = Object.keys(FORMS)
  return Array.from({ length: EXPRESSIONS_PER_SEED }, () =>
    expand(random, random.pick(kinds), random.between(1, 3)),
  )
}
