// @ts-check
// Written by `guard connect opencode`, and removed by `guard disconnect opencode`.
import { spawnSync } from "node:child_process"

/** @type {string[]} */
const command = []
const timeout = 1000 * (Number(command[command.indexOf("--timeout") + 1]) || 10)

/**
 * @typedef {{ tool: string, sessionID: string, callID?: string, args?: object }} Input
 * @typedef {{ directory: string, parentOf(id: string): Promise<string | undefined> }} Project
 * @typedef {{ type: string, text?: string }} Part
 */

/**
 * Finds the session that started a subagent, whose facts it shares. If OpenCode does not tell, it stands alone.
 * @param {Project} project
 * @param {string} id
 * @returns {Promise<string>}
 */
async function rootOf(project, id) {
  const parent = await project.parentOf(id).catch(() => undefined)
  return parent ? rootOf(project, parent) : id
}

/**
 * @param {Project} project
 * @param {{ event?: string, input: Input, output: object }} call
 */
async function guard(project, call) {
  const rootSessionID = await rootOf(project, call.input.sessionID)
  const input = JSON.stringify({ ...call, directory: project.directory, rootSessionID })
  return spawnSync(command[0], command.slice(1), { input, encoding: "utf8", timeout, maxBuffer: Infinity })
}

/**
 * Throwing blocks the call, so a missing, crashed or stalled guard does too.
 * @param {Project} project
 * @param {Input} input
 * @param {{ args: object }} output
 */
async function before(project, input, output) {
  const run = await guard(project, { input, output })
  if (run.status !== 0) {
    throw new Error(run.stderr || `guard failed: ${run.error ?? run.signal}. The user can run: guard doctor`)
  }
}

/**
 * Masks the output in place, and returns what the person is to be told. The call has run, so nothing may throw.
 * @param {Project} project
 * @param {Input} input
 * @param {{ output?: unknown, content?: Part[] | string }} output
 * @returns {Promise<string | undefined>}
 */
async function after(project, input, output) {
  try {
    const run = await guard(project, { event: "tool.execute.after", input, output })
    /** @type {{ person: string, model: string, output?: object }} */
    const answer = JSON.parse(run.stdout)
    Object.assign(output, answer.output)
    if (Array.isArray(output.content)) output.content.push({ type: "text", text: answer.model })
    else if (output.content) output.content += `\n\n${answer.model}`
    else if (typeof output.output === "string") output.output += `\n\n${answer.model}`
    return answer.person
  } catch {
    return undefined
  }
}

/**
 * @typedef {object} Client
 * @property {{ get(query: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> }} session
 * @property {{ showToast(toast: { body: { message: string, variant: string } }): Promise<unknown> }} tui
 */

/**
 * OpenCode 1 starts here.
 * @param {{ client: Client, directory: string }} context
 */
export const Guard = async ({ client, directory }) => {
  /** @type {Project} */
  const project = { directory, parentOf: async (id) => (await client.session.get({ path: { id } })).data?.parentID }
  return {
    /** @type {(input: Input, output: { args: object }) => Promise<void>} */
    "tool.execute.before": (input, output) => before(project, input, output),
    /** @type {(input: Input, output: object) => Promise<void>} */
    "tool.execute.after": async (input, output) => {
      const message = await after(project, input, output)
      if (message) await client.tui.showToast({ body: { message, variant: "warning" } }).catch(() => {})
    },
  }
}

/**
 * @typedef {{ tool: string, sessionID: string, input: object, result?: object }} ToolEvent
 * @typedef {object} Context
 * @property {{ directory: string }} location
 * @property {{ get(query: { sessionID: string }): Promise<{ parentID?: string }> }} session
 * @property {{ hook(name: string, handler: (event: ToolEvent) => Promise<unknown>): Promise<unknown> }} [tool]
 */

/**
 * OpenCode 2 starts here. OpenCode 1 calls it too, without a way to hook tools.
 * A call's ID is left out, since all the calls that one script makes share it.
 * @param {Context} context
 */
async function setup({ location, session, tool: tools }) {
  if (!tools?.hook) return
  /** @type {Project} */
  const project = {
    directory: location.directory,
    parentOf: async (id) => (await session.get({ sessionID: id })).parentID,
  }
  await tools.hook("execute.before", ({ tool, sessionID, input }) =>
    before(project, { tool, sessionID }, { args: input }),
  )
  await tools.hook("execute.after", ({ tool, sessionID, input, result }) =>
    after(project, { tool, sessionID, args: input }, result ?? {}),
  )
}

export default { id: "guard", server: Guard, setup }
