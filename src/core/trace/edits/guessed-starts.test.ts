import { expect, test } from 'vitest'
import { Applied } from '../../../testing/explained'
import { filesInMemory } from '../../../testing/files-in-memory'
import { analyse } from '../../analysis/analyse'

const titlesOf = ({ causes }) => causes.map(({ title }) => title).sort()

test('a turned condition is a cause of its own, though its new branch reads another edit', () => {
  const config = (isPinned, image) => `variable "pinned" { default = ${isPinned} }
variable "image" { default = "${image}" }
resource "terraform_data" "chosen" { triggers_replace = var.pinned ? "golden" : var.image }
resource "terraform_data" "plain" { triggers_replace = var.image }`
  const plan = new Applied(config(true, 'jammy')).plan(config(false, 'noble'))
  expect(titlesOf(analyse(plan))).toEqual(['var.image', 'var.pinned'])
})

test('a condition has not turned where the edited value only used to equal the other branch', () => {
  const config = (image) => `variable "pinned" { default = false }
variable "image" { default = "${image}" }
resource "terraform_data" "chosen" { triggers_replace = var.pinned ? "jammy" : var.image }
resource "terraform_data" "plain" { triggers_replace = var.image }`
  expect(titlesOf(analyse(new Applied(config('jammy')).plan(config('noble'))))).toEqual(['var.image'])
})

test('an edit that turns a condition and changes its old branch is one cause', () => {
  const config = (name) => `variable "name" { default = "${name}" }
variable "short" { default = "svc" }
resource "terraform_data" "bucket" { triggers_replace = length(var.name) < 8 ? var.name : var.short }
resource "terraform_data" "label" { triggers_replace = var.name }`
  const plan = new Applied(config('orders')).plan(config('fulfilment'))
  expect(titlesOf(analyse(plan))).toEqual(['var.name'])
})

test('two keys of a file that show only as digests are two causes, and its path is none', () => {
  const files = (first, second) => ({
    'settings.json': JSON.stringify({ first, second }, null, 2),
    'main.tf': `locals { settings = jsondecode(file("settings.json")) }
resource "terraform_data" "a" { triggers_replace = md5(local.settings.first) }
resource "terraform_data" "b" { triggers_replace = md5(local.settings.second) }`,
  })
  const edited = files('three', 'four')
  const plan = new Applied(files('one', 'two')).plan(edited)
  const { causes } = analyse(plan, { files: filesInMemory(edited) })
  expect(causes.map(({ location }) => `${location.file}:${location.line}`).sort()).toEqual([
    'settings.json:2',
    'settings.json:3',
  ])
})
