package hook

import (
	"guard/capability"
	"guard/hook/internal/account"
	"guard/hook/internal/doctor"
	"guard/hook/internal/feedback"
	"guard/hook/internal/install"
	"guard/hook/internal/judge"
	"guard/hook/internal/policy"
	"guard/hook/internal/replay"
	"guard/hook/internal/settings"
	"guard/internal/host"
)

// These are the names under which a person's commands are offered. Their packages document them.
type (
	// ConnectOptions selects the settings files that [Connect] and [Disconnect] change.
	ConnectOptions = install.Options
	// Connection tells what became of one host.
	Connection = install.Connection
	// Checkup is what [Doctor] found about one host, the policies or the database.
	Checkup = doctor.Checkup
	// Fault is something that keeps guard from working, with the repair that a person makes.
	Fault = settings.Fault
	// Feedback is what a person says about a judged call. Its method Give records it.
	Feedback = feedback.Feedback
	// Outcome is what came of feedback.
	Outcome = feedback.Outcome
	// Policies is the policy of one project, and the files that it may come from.
	Policies = policy.Policies
	// Trusted is a project's policy file, and the lines of it that [Trust] accepted.
	Trusted = policy.Trusted
	// Trial holds changes that have been made against the laws. Its method Run starts the reviewer.
	Trial = judge.Trial
	// Tried is what came of a trial.
	Tried = judge.Tried
	// ReplayOptions says what to replay.
	ReplayOptions = replay.Options
	// Replayed is the outcome of a replay, with secret values redacted.
	Replayed = replay.Report
	// DraftChanges compares a draft policy with the one in force.
	DraftChanges = replay.DraftChanges
	// Totals counts calls by verdict.
	Totals = replay.Totals
	// RuleStops counts the calls that one rule stopped with one verdict.
	RuleStops = replay.RuleStops
	// PastCall is a call from a transcript, with its strictest finding.
	PastCall = replay.PastCall
)

var (
	// ErrUnknownHost is wrapped by the error for a name that is not in [Hosts].
	ErrUnknownHost = host.ErrUnknown
	// ErrNoHost reports that no host was named and none was found.
	ErrNoHost = install.ErrNoHost
	// ErrNoTranscripts reports that a replay found nothing to read.
	ErrNoTranscripts = replay.ErrNoTranscripts
)

// Hosts lists the names of the coding agents that guard can be connected to.
func Hosts() []string { return host.IDs() }

// HostNamed returns the name from [Hosts] for any spelling that [Connect] takes, such as "Claude-Code".
func HostNamed(name string) (string, error) {
	h, err := host.Lookup(name)
	if err != nil {
		return "", err
	}
	return h.ID, nil
}

// Connect makes the hosts run this binary before every tool call, and tries each entry out.
func Connect(o ConnectOptions) ([]Connection, error) { return install.Connect(o) }

// Disconnect takes guard's entries out of the hosts' settings. The ledger and the policies stay.
func Disconnect(o ConnectOptions) ([]Connection, error) { return install.Disconnect(o) }

// Doctor checks each host, the policies and the database, as seen from the working directory. It changes nothing.
func Doctor() ([]Checkup, error) { return doctor.Run() }

// Revoke ends the grants with an ID, or those about the call with that ID, and returns them.
func Revoke(id string) ([]capability.Grant, error) { return feedback.Revoke(id) }

// RevokeAll ends every grant, and returns those that were in force.
func RevokeAll() ([]capability.Grant, error) { return feedback.RevokeAll() }

// LoadPolicies reads the policy that holds in the working directory. A draft, if not empty, replaces the user's file.
func LoadPolicies(draft string) (Policies, error) { return policy.ReadHere(draft) }

// InitPolicy writes a commented start for the user's policy, or for that of the project around
// the working directory. It returns the path, and never replaces a file.
func InitPolicy(forProject bool) (string, error) { return policy.Init(forProject) }

// Trust accepts the loosening lines of the project's policy at or above a path, or with remove ends that.
func Trust(path string, remove bool) (Trusted, error) { return policy.Trust(path, remove) }

// Replay judges the calls in the hosts' transcripts against today's disk, and records nothing.
func Replay(options ReplayOptions) (*Replayed, error) { return replay.Run(options) }

// RequirePerson fails if this process was started by an agent. command is a subcommand, such as "feedback".
func RequirePerson(command string) error { return account.RequirePerson(command) }
