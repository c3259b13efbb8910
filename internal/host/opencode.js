// @ts-check
// Written by `guard connect opencode`, and removed by `guard disconnect opencode`.
import { spawnSync } from "node:child_process"

/** @type {string[]} */
const command = []

/** @typedef {{ session: { get(query: { path: { id: string } }): Promise<{ data?: { parentID?: string } }> } }} Client */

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
    const payload = JSON.stringify({ input, output, directory, worktree, rootSessionID })
    const run = spawnSync(command[0], command.slice(1), { input: payload, encoding: "utf8", timeout: 10000 })
    if (run.status !== 0) {
      throw new Error(run.stderr || `guard failed: ${run.error ?? run.signal}. The user can run: guard doctor`)
    }
  },
})
