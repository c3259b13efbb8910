// Package toolcall holds what the hosts hand to classify, which exports it under the same names.
package toolcall

// Call is one tool call, in terms that no longer depend on the host.
type Call struct {
	// Tool is the host's name for the tool. MCP tools are named "mcp__server__tool", or
	// "mcp__tool" where the host does not name the server.
	Tool string
	Kind Kind
	// Dir is where relative paths start. It does not move the project.
	Dir string

	// Text is the command, code, patch, file content, search pattern or query, by Kind.
	Text string
	// Paths are as the model typed them: relative, or starting with "~", or absolute.
	Paths []string
	// Edits are applied in order. An Edit call without any changes the file in an unknown way.
	Edits []Replacement
	// Glob narrows a Search to some file names.
	Glob string
	// NamesOnly is set when a Search prints no matching lines.
	NamesOnly bool
	// Before and After count the lines that a Search prints around each match.
	Before, After int
	URLs          []string
	// Arguments is the decoded JSON input of an MCP tool.
	Arguments map[string]any
}

// Kind says what a tool does, and so which fields of [Call] count.
type Kind int

// The kinds of call. Stored fingerprints hold their numbers, so a new one goes last.
const (
	Inert      Kind = iota // touches no file, program or network
	Shell                  // Text
	PowerShell             // Text
	JavaScript             // Text, or Paths
	Read                   // Paths
	Search                 // Text, Paths, Glob, NamesOnly, Before, After
	Write                  // Paths, Text
	Edit                   // Paths, Edits, and Text if it makes a file that is missing
	Delete                 // Paths
	Patch                  // Text, in Codex's apply_patch format
	Fetch                  // URLs
	MCP                    // Arguments; also any tool that guard does not know
	Upload                 // Paths, and URLs for where they go
	Skill                  // Text: the name of a skill of Claude Code's, a space, and its arguments
)

// Replacement is one edit of a file's text.
type Replacement struct {
	Old, New string
	All      bool
}
