// @ts-check
// Written by `guard connect opencode`, and removed by `guard disconnect opencode`.
import { spawnSync } from "node:child_process"

/** @type {string[]} */
const command = []
const timeout = 1000 * (Number(command[command.indexOf("--timeout") + 1]) || 10)

/**
 * @typedef {object} Client
 * @property {{ get(query: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> }} session
 * @property {{ showToast(toast: { body: { message: string, variant: string } }): Promise<unknown> }} tui
 */

/** @param {object} payload */
const guard = (payload) =>
  spawnSync(command[0], command.slice(1), { input: JSON.stringify(payload), encoding: "utf8", timeout, maxBuffer: Infinity })

/**
 * Finds the session that started a subagent, whose facts it shares. If OpenCode does not tell, it stands alone.
 * @param {Client} client
 * @param {string} id
 * @returns {Promise<string>}
 */
async function rootOf(client, id) {
  try {
    const parent = (await client.session.get({ path: { id } })).data?.parentID
    return parent ? await rootOf(client, parent) : id
  } catch {
    return id
  }
}

/** @param {{ client: Client, directory: string, worktree: string }} project */
export const Guard = async ({ client, directory, worktree }) => ({
  /**
   * Throwing blocks the call, so a missing, crashed or stalled guard does too.
   * @param {{ tool: string, sessionID: string, callID: string }} input
   * @param {{ args: object }} output
   */
  "tool.execute.before": async (input, output) => {
    const rootSessionID = await rootOf(client, input.sessionID)
    const run = guard({ input, output, directory, worktree, rootSessionID })
    if (run.status !== 0) {
      throw new Error(run.stderr || `guard failed: ${run.error ?? run.signal}. The user can run: guard doctor`)
    }
  },

  /**
   * The call has run, so nothing here may throw.
   * @param {{ tool: string, sessionID: string, callID: string }} input
   * @param {{ output?: string, content?: object[] }} output an MCP tool's has content
   */
  "tool.execute.after": async (input, output) => {
    try {
      const rootSessionID = await rootOf(client, input.sessionID)
      const run = guard({ event: "tool.execute.after", input, output, directory, worktree, rootSessionID })
      if (!run.stdout) return
      /** @type {{ person: string, model: string, output?: object }} */
      const answer = JSON.parse(run.stdout)
      Object.assign(output, answer.output)
      if (output.content) output.content.push({ type: "text", text: answer.model })
      else output.output += `\n\n${answer.model}`
      await client.tui.showToast({ body: { message: answer.person, variant: "warning" } })
    } catch {}
  },
})
