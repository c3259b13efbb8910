// Package limit lists every bound on guard's work. docs/limits.md shows the same table.
package limit

import (
	"fmt"
	"time"
)

// Past one of these, a script file is skimmed, and a call is denied if its own text is the cause.
const (
	PayloadBytes = 32 << 20
	CodeBytes    = 4 << 20   // one command line, or one piece of inline code
	CodeWords    = 600_000   // words and separators in it
	Tokens       = 400_000   // in one Python or other program
	FilterScript = 128 << 10 // bytes of one sed, awk or jq program
	SyntaxBytes  = 48 << 20  // memory for its syntax tree
	Fields       = 200_000   // words that one command expands to
	Steps        = 150_000   // the budget of one call: statements and commands walked, or work that takes as long
	Nesting      = 200       // constructs, functions, wrappers and scripts inside one another
	Deadline     = 4 * time.Second
)

// These divide the budget, and bound what is skimmed. Code past them is unread.
const (
	ThoroughSteps  = 2_500 // from here on, loops are not unrolled
	FileSteps      = 7_000 // from here on, files are skimmed, up to twice as far
	CommittedSteps = 1_600 // the same for committed files, whose loops are unrolled for half as long
	GraceSteps     = 200   // for a piece of code that begins late
	SkimLines      = 500   // of a script in which every command is looked at, and not only those with a harmful word
	Modules        = 32    // skimmed files whose imports are skimmed too
	SkimBytes      = 16 << 20
	StreamBytes    = 256 << 20 // of SQL
)

// Past one of these, guard stops looking and assumes that there is work to lose or that a value is unknown.
const (
	SecretName    = 128       // bytes of a name that can be a secret's
	Links         = 40        // followed in one path, which ends a cycle
	FileBytes     = 1 << 20   // one script or secrets file
	IndexBytes    = 64 << 20  // git's index or its packed refs
	PathBytes     = 4096      // longer than any system accepts
	FilterBytes   = 256 << 10 // text without secrets for which a filter's output is worked out
	JoinedFiles   = 64        // files without secrets whose joined text is worked out
	GlanceEntries = 400       // names listed where secrets are not what is sought
	DiskEntries   = 20_000    // names listed for one wildcard or search
	Losses        = 5_000     // things that one effect is known to destroy
	Alternatives  = 16        // values that one variable is tracked with
	LoopTurns     = 64        // turns of one loop that are walked one by one
	Workspaces    = 100       // packages of one repository whose scripts one command follows
	IndexedFiles  = 5_000     // files that one call compares with the index itself, to spare git status
	StatusFiles   = 500       // tracked files that a second look by git may take in besides, and twice as many each further one
	GitTime       = 2 * time.Second
	Looking       = 3 * time.Second // at the disk and the repository in one call; within Deadline
)

// These bound the ledger.
const (
	LockWait      = 3 * time.Second     // for another writer; within Deadline
	LogBytes      = 256 << 10           // a larger write-ahead log is folded into the database
	CallBytes     = 2000                // of a call's text in its entry
	NamedTargets  = 10                  // skimmed or unread files that an entry names
	FactAge       = 30 * 24 * time.Hour // since the last call that left the fact
	EntryAge      = 90 * 24 * time.Hour
	Entries       = 1_000_000
	ReportCalls   = 100_000                // allowed calls listed in a report
	UpkeepEvery   = 1000                   // entries between two removals of what is past these
	PruneBatch    = 50_000                 // entries removed under one hold on the write lock, well within LockWait
	CompactBelow  = 100_000                // entries left, for a prune to shrink the file within that time
	RecordOverdue = 500 * time.Millisecond // to record a call that passed Deadline
)

// These bound the chains of calls.
const (
	RecoveryAge  = 24 * time.Hour // for which a resource stays marked as having lost its means of recovery
	DownloadAge  = 48 * time.Hour // for which other agent sessions take a file for downloaded or decoded
	NamedDeletes = 20             // files of the person's uncommitted work that pass within DeleteWindow
	DeleteWindow = 15 * time.Minute
)

// These bound what is shown to people and stored.
const (
	NameBytes      = 200  // of a name or an ID from a payload
	ScriptBytes    = 160  // of an inline script
	RedactAhead    = 4096 // bytes redacted past a cut, so that a secret across it is still recognised
	RedactQuotes   = 4    // levels of quotes searched for content, which keeps the time linear
	RedactOperands = 16   // words after a program that are searched for its password
	RedactList     = 400  // bytes of a list or call in code that are
	ShownFindings  = 3    // spelled out in a stop; the entry keeps all
	ReplayCalls    = 20   // listed by guard replay
	ReplayPerRule  = 5    // of them, so that one noisy rule cannot fill the list
)

// These bound the search for secrets in output. Values past them are not sought, or are masked though committed.
const (
	EnvFolders   = 48  // folders of a project that are searched for env files
	MaskedValues = 256 // values from env files, and values that are looked up in the last commit
)

// SelfTest is how long connect and doctor wait for an entry's answer, as a host does.
const SelfTest = 10 * time.Second

// These bound doctor's search of the hosts' transcripts for calls that guard never got.
const (
	TraceAge   = 7 * 24 * time.Hour
	TraceBytes = 1 << 20
	TraceGrace = 24 * time.Hour // after the last call, for a file of which only the time is known
)

// ReplayMemory is the size from which guard replay collects garbage harder instead of growing.
const ReplayMemory = 150 << 20

// These bound saves. A policy can change the first four.
const (
	SaveFiles      = 2_000
	SaveMegabytes  = 64
	StoreMegabytes = 1024
	SaveDays       = 14

	BesideFiles         = 500             // that git has, kept beside those that it has not
	CallTime            = 2 * time.Minute // for which a changed file is put down to the call, if nothing tells more
	CheckpointEvery     = time.Minute
	CheckpointPause     = 200 * time.Millisecond // after one, before the next can begin
	CheckpointFileBytes = 1 << 20
	CheckpointTime      = 30 * time.Second        // after which the child gives up
	Saving              = 3500 * time.Millisecond // from the start of a call; within Deadline
)

// These bound review.
const (
	ReviewTime       = 2 * time.Minute // all stages for one call, unless the policy names another timeout
	ReviewBytes      = 96 << 10        // of the laws and diffs in one request
	LocalReviewBytes = 8 << 10         // the same for ollama, which drops what its context cannot hold
	ReviewFiles      = 500             // covered files that one call changes
	AnswerBytes      = 1 << 20         // that a reviewer prints
	ReviewAge        = 7 * 24 * time.Hour

	ShortEntry  = 10 * time.Second // for which a host waits, if the entry tells guard nothing
	LongEntry   = 10 * time.Minute // the same for an entry that connect writes
	AfterReview = 2 * time.Second  // of that wait, kept for saving, recording and answering
)

// These bound policies and grants.
const (
	PolicyBytes     = 1 << 20
	PolicyArguments = 32                 // of one command, which are looked up as paths into a folder with a policy
	GrantAge        = 24 * time.Hour     // unless the person names another duration
	PendingAge      = 7 * 24 * time.Hour // for which a prompt may wait and its answer still be learned
	StampBytes      = 4 << 20            // of what is at stake that are compared by content, and not by size and time
	// A host may run the hook several times for one call. A grant for one use outlasts its first run by this much.
	RepeatRuns     = 3
	RepeatWindow   = 3 * time.Second
	RepeatWindowID = time.Minute // where the host gives the call an ID
	// TwinReach is how many of the newest entries are searched for the same call, come through another hook entry.
	TwinReach = 12
)

// Error reports a limit that a call passed.
type Error struct {
	What string
	Max  int
}

func (e *Error) Error() string {
	return fmt.Sprintf("the call passes guard's limit of %d %s; split it into smaller calls", e.Max, e.What)
}
