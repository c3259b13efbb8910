package capability

import (
	"cmp"

	"guard/internal/args"
)

// Capability names a kind of effect.
type Capability string

// The capabilities. The comments name the fields of [Effect] that each one fills besides Target.
const (
	ProgramRun Capability = "program.run" // every command reached, wrappers included: Run
	ToolUse    Capability = "tool.use"    // the call itself; Target.Name is the host's name for the tool

	FileDelete Capability = "fs.delete" // Recursive, Stake
	FileMove   Capability = "fs.move"   // the path that is moved away: Recursive
	FileWrite  Capability = "fs.write"  // Replaces, Stake, Content, Origins
	FileMode   Capability = "fs.mode"   // a change of permissions or owner: Recursive
	FileSetuid Capability = "fs.setuid"
	// FileDeleteRun is the delete by name that makes too many within a short time.
	FileDeleteRun Capability = "fs.delete-run"
	SavesRead     Capability = "saves.read" // the copies that guard keeps for undo are read

	DiskOverwrite Capability = "disk.overwrite"
	ForkBomb      Capability = "system.fork-bomb"
	SystemDisrupt Capability = "system.disrupt" // shutdown, users, firewall rules; services: Parts
	RunLater      Capability = "system.run-later"

	GitDiscard Capability = "git.discard" // Stake
	GitRewrite Capability = "git.rewrite" // the history, or the means of recovering it, is lost
	GitPush    Capability = "git.push"    // one remote branch is overwritten or deleted: Force
	GitStage   Capability = "git.stage"   // Origins

	DataDestroy    Capability = "data.destroy"
	InfraDestroy   Capability = "infra.destroy"
	InfraApply     Capability = "infra.apply"
	PackagePublish Capability = "package.publish"
	// These two are effects only where they land on production.
	ResourceChange Capability = "resource.change" // any change to data or infrastructure that destroys nothing
	ResourceRisk   Capability = "resource.risk"   // one that is everyday work in development, such as a test run
	RecoveryRemove Capability = "recovery.remove" // backups, versioning or a lock are switched off

	// Only a policy's own rules object to these. They fill Names.
	BranchPush     Capability = "branch.push" // a remote branch or tag is changed in any way
	BranchMerge    Capability = "branch.merge"
	BranchCommit   Capability = "branch.commit"
	DependencyAdd  Capability = "dependency.add" // a package is installed by name; Names is empty if the project has it
	AppDeploy      Capability = "app.deploy"
	DataMigrate    Capability = "data.migrate"
	ReleasePublish Capability = "release.publish" // an image, or a release on a forge

	SecretRead Capability = "secret.read" // a secret reaches the transcript: Origins
	NetSend    Capability = "net.send"    // Destination, Origins
	NetDelete  Capability = "net.delete"  // Destination
	NetShell   Capability = "net.shell"

	CodeRun         Capability = "code.run"    // code that came from elsewhere: Origins, File
	CodeOpaque      Capability = "code.opaque" // code that cannot be read
	CodeInteractive Capability = "code.interactive"
	CodeSkimmed     Capability = "code.skimmed" // code that was only searched for harmful calls with literal arguments
	CodeUnread      Capability = "code.unread"  // code that is too large even for that: Committed
)

// Effect is one thing that a call would do, whatever its spelling.
type Effect struct {
	Capability Capability `json:"capability"`
	Target     Target     `json:"target,omitzero"`
	// Step is the command in a few words, such as "git reset --hard".
	Step string `json:"step"`
	// Action completes "Step would ...", where the capability and target do not say enough.
	Action string `json:"action,omitempty"`
	// Trail leads from the call to Step: wrappers, scripts and their lines.
	Trail []string `json:"trail,omitempty"`

	Recursive bool  `json:"recursive,omitempty"`
	Replaces  bool  `json:"replaces,omitempty"` // the old content is gone afterwards
	Force     Force `json:"force,omitempty"`
	Stake     Stake `json:"stake,omitempty"`
	// Losses is what would be destroyed, and Lost its wording.
	Losses []Loss   `json:"losses,omitempty"`
	Lost   []string `json:"lost,omitempty"`
	// Saved is set once there is a copy of every loss.
	Saved       bool        `json:"saved,omitempty"`
	Origins     []Origin    `json:"origins,omitempty"`
	Destination Destination `json:"destination,omitzero"`

	// Parts narrows a target that stands for many things to those that the command names: services,
	// or in a repository "edits/src", "untracked", "stashes/0".
	Parts []string `json:"parts,omitempty"`
	// File is the one on this machine that holds the code which runs.
	File string `json:"file,omitempty"`

	// Committed is set inside scripts that are committed and unmodified, on effects whose target is unknown.
	Committed bool `json:"committed,omitempty"`
	// Possible is set unless the target is one known value and every run that gets this far has the effect.
	Possible bool `json:"possible,omitempty"`
	// Branched is set in one of several ways, even if each of them has the effect.
	Branched bool `json:"-"`
	// Incidental is set in an imported module, in a callback, and in all that a chore such as "test" reaches.
	Incidental bool `json:"incidental,omitempty"`
	// Trusted reports whether the code that has the effect, and the code that leaves it only
	// possible, is committed and unmodified. It may be nil.
	Trusted func() bool `json:"-"`
	// Digest covers the content of the scripts on the trail. It is nil outside scripts.
	Digest func() string `json:"-"`
	// Content gives the whole file after a write, if that can be worked out. It may be nil.
	Content func() (string, bool) `json:"-"`
	// Names gives all that a policy's target is tried on. For a write, those are the dependencies that it adds. It may be nil.
	Names func() []string `json:"-"`
	// From is the folder of this machine that a recursive write copies.
	From string `json:"-"`
	// Among is the folder that probably holds an unknown target, as that of a search whose results are edited.
	Among string `json:"-"`
	// Dir is the working directory. For an effect on another machine, it is that of the command that leads there.
	Dir string `json:"-"`
	// Run is the start of the program that has the effect. It is nil for the shell's own effects.
	Run *Run `json:"-"`
}

// Definite reports whether all that the effect acts on was worked out.
func (e *Effect) Definite() bool {
	return e.Target.Precision != Unknown && Known(e.Destination.Host)
}

// Negligible reports an effect that a project's committed code only might have, and then in passing.
func (e *Effect) Negligible() bool { return e.Incidental && e.guessed() }

// guessed reports an effect that a project's committed code only might have.
func (e *Effect) guessed() bool { return e.Possible && e.Trusted != nil && e.Trusted() }

// Run describes one start of a program. Parts that cannot be worked out read as "$NAME" or "…".
type Run struct {
	// Program is the base name, such as "docker".
	Program string
	Args    []string
	// Env gives a variable that the call itself set or emptied for this program.
	Env func(name string) (string, bool)
	// File gives the file on this machine whose code would run, through links and through copies
	// made earlier in the call, or "" if there is none.
	File func() string
	// Parent is the wrapper or script through which the program is started, if any.
	Parent *Run
	// Dirs lists the folder of this machine in which the program starts, then those that it is told to work in.
	Dirs []string
	// Grammar and Style are the catalog's for the innermost subcommand, and empty for a program that it does not know.
	Grammar args.Grammar
	Style   args.Style
}

// Parsed takes Args apart by the catalog's grammar, the flags after a subcommand included.
func (r *Run) Parsed() args.Parsed { return args.Parse(r.Grammar, r.Style&^args.Leading, r.Args) }

// Stake says what would be lost. It is empty where no verdict depends on it.
type Stake string

// The stakes.
const (
	Nothing    Stake = "nothing"
	Restorable Stake = "restorable"
	Work       Stake = "work"
	Unseen     Stake = "unseen" // the state could not be looked at
)

func (s Stake) matters() bool { return s == Work || s == Unseen }

// Force says how a push treats the remote branch.
type Force string

// The ways of pushing over a branch.
const (
	ForceBare   Force = "force"
	ForceLease  Force = "lease"
	ForceDelete Force = "delete"
	ForceMirror Force = "mirror"
)

// Origin says where data came from.
type Origin struct {
	Kind OriginKind `json:"kind"`
	// Source is a path, a variable's name, a command in a few words, or a host. It is never a value.
	Source string `json:"source"`
	// Keys lists, separated by spaces, the only entries of a secrets file that the data holds.
	Keys string `json:"keys,omitempty"`
	// Entry is the ID of the earlier call through which the data came, if any.
	Entry string `json:"entry,omitempty"`
}

// OriginKind is a class of data that rules care about.
type OriginKind string

// The kinds of origin.
const (
	SecretFile  OriginKind = "secret-file"
	SecretValue OriginKind = "secret-value" // a variable, or the output of a command that prints a secret
	Environment OriginKind = "environment"  // all variables at once
	Network     OriginKind = "network"
	Decoded     OriginKind = "decoded"
	// ProjectFile marks data from the file in Source. It is noted only once an agent session has read a stranger's text.
	ProjectFile OriginKind = "project-file"
	// Unprotected marks a resource from which the means of recovery in Source was taken away.
	Unprotected OriginKind = "unprotected"
)

// Secret reports whether the data must not be shown or sent.
func (o Origin) Secret() bool {
	return o.Kind == SecretFile || o.Kind == SecretValue || o.Kind == Environment
}

// Destination is where a send goes.
type Destination struct {
	// Host is in lower case, without port or user. It is "$NAME" or "…" if it cannot be worked out,
	// and "service:name" where a tool reaches a service without naming a host.
	Host string `json:"host,omitempty"`
	// Repository is "host/owner/name", for pushes and forge commands.
	Repository string `json:"repository,omitempty"`
	// Fresh marks a push to a bare URL, or to a remote that was added in this agent session.
	Fresh bool `json:"fresh,omitempty"`
	// AddedIn is the ID of the call that added that remote, if it was an earlier one.
	AddedIn string `json:"added_in,omitempty"`
}

func (d Destination) String() string { return cmp.Or(d.Repository, d.Host) }
